# A console, a worker and their Postgres. See docs/install.md.
name: countersign

x-countersign: &countersign
  build: .
  restart: unless-stopped
  # Any other setting goes in .env.
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgres://countersign@postgres/countersign
    # Apart from the URL, in which it would have to be percent-encoded.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?Choose a password for the database, and put it in .env}
    PORT: ${PORT:-3000}
  # Every process needs the same keys, which are in the home.
  volumes:
    - home:/var/lib/countersign
  # Longer than the desks get to finish.
  stop_grace_period: 45s

services:
  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: countersign
      POSTGRES_PASSWORD: *password
    command: -c max_connections=300 -c shared_buffers=256MB -c wal_writer_delay=5ms -c wal_writer_flush_after=0 -c max_wal_size=2GB -c jit=off -c log_min_error_statement=panic
    shm_size: 256mb
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that first sets up the database answers on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=countersign]
      interval: 5s
      start_period: 60s

  console:
    <<: *countersign
    command: serve --no-worker
    ports:
      - 127.0.0.1:${PORT:-3000}:${PORT:-3000}
    depends_on:
      postgres:
        condition: service_healthy

  worker:
    <<: *countersign
    command: worker
    # The image's check asks the console's port, which a worker does not open.
    healthcheck:
      disable: true
    depends_on:
      console:
        condition: service_healthy

volumes:
  database:
  home:
