CREATE TABLE "rollups" (
	"name" text PRIMARY KEY NOT NULL,
	"basis" text NOT NULL,
	"through" bigint NOT NULL,
	"state" json NOT NULL
);
