-- A desk made since the last ANALYZE looks empty to the planner, which then reads all of it to find one row.
-- With no statistics on the column, every desk counts as large. Setting the same type drops those already gathered.
ALTER TABLE events ALTER desk SET STATISTICS 0, ALTER desk TYPE integer;
--> statement-breakpoint
ALTER TABLE decisions ALTER desk SET STATISTICS 0, ALTER desk TYPE integer;
