-- pg-boss 12 cannot upgrade the schema of pg-boss 10, which another program may share. So only our jobs leave it.
DO $$
BEGIN
  IF to_regclass('pgboss.archive') IS NULL THEN RETURN; END IF;
  WITH moved AS (
    DELETE FROM pgboss.job
    WHERE name IN ('short', 'long') AND id IN (SELECT id FROM jobs)
      OR name IN (SELECT 'notices-' || channel FROM notice_channels)
    RETURNING *
  )
  INSERT INTO countersign_jobs.job (id, name, data, retry_limit, retry_count, retry_delay, retry_backoff, start_after, created_on)
  SELECT id, name, data, retry_limit, retry_count, retry_delay, retry_backoff, start_after, created_on
  FROM moved WHERE state IN ('created', 'retry', 'active')
  ON CONFLICT DO NOTHING;
END $$;
