CREATE TABLE "audit_entries" (
	"index" bigint NOT NULL,
	"log" integer NOT NULL,
	"entry" text NOT NULL,
	CONSTRAINT "audit_entries_log_index_pk" PRIMARY KEY("log","index")
);
--> statement-breakpoint
CREATE TABLE "audit_logs" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "audit_logs_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"name" text NOT NULL,
	"size" bigint DEFAULT 0 NOT NULL,
	"head" "bytea",
	CONSTRAINT "audit_logs_name_unique" UNIQUE("name")
);
