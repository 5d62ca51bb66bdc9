CREATE UNLOGGED TABLE "token_calls" (
	"key" text PRIMARY KEY NOT NULL,
	"points" integer DEFAULT 0 NOT NULL,
	"expire" bigint
);
--> statement-breakpoint
ALTER TABLE "processes" ADD COLUMN "role" text DEFAULT 'both' NOT NULL;