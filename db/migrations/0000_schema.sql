CREATE TABLE "agent_tokens" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "agent_tokens_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"desk" integer NOT NULL,
	"agent" text NOT NULL,
	"token_hash" "bytea" NOT NULL,
	"owner" text NOT NULL,
	"terms" json NOT NULL,
	"cursor" bigint NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"revoked_at" timestamp (3) with time zone,
	CONSTRAINT "agent_tokens_tokenHash_unique" UNIQUE("token_hash")
);
--> statement-breakpoint
CREATE TABLE "idempotency_keys" (
	"token" integer NOT NULL,
	"key" text NOT NULL,
	"fingerprint" "bytea" NOT NULL,
	"command" bigint NOT NULL,
	CONSTRAINT "idempotency_keys_token_key_pk" PRIMARY KEY("token","key")
);
--> statement-breakpoint
CREATE TABLE "attributions" (
	"desk" integer NOT NULL,
	"seq" bigint NOT NULL,
	"time" bigint NOT NULL,
	"graph" json NOT NULL,
	CONSTRAINT "attributions_desk_seq_pk" PRIMARY KEY("desk","seq")
);
--> statement-breakpoint
CREATE TABLE "closed_trades" (
	"desk" integer NOT NULL,
	"seq" bigint NOT NULL,
	"decision" bigint NOT NULL,
	"symbol" text NOT NULL,
	"opened_on" date NOT NULL,
	"closed_on" date NOT NULL,
	"profit" numeric NOT NULL,
	"by_signal" json NOT NULL,
	"unexplained" numeric NOT NULL,
	CONSTRAINT "closed_trades_desk_seq_pk" PRIMARY KEY("desk","seq")
);
--> statement-breakpoint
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
--> statement-breakpoint
CREATE TABLE "audit_subtrees" (
	"width" bigint NOT NULL,
	"start" bigint NOT NULL,
	"log" integer NOT NULL,
	"hash" "bytea" NOT NULL,
	"terms" text[] NOT NULL,
	CONSTRAINT "audit_subtrees_log_width_start_pk" PRIMARY KEY("log","width","start")
);
--> statement-breakpoint
CREATE TABLE "agent_days" (
	"desk" integer NOT NULL,
	"agent" text NOT NULL,
	"seq" bigint NOT NULL,
	"time" bigint NOT NULL,
	"regime" text NOT NULL,
	"trust" double precision NOT NULL,
	"forecasts" integer NOT NULL,
	"hits" integer NOT NULL,
	"brier" double precision NOT NULL,
	"base_brier" double precision NOT NULL,
	"bins" json NOT NULL,
	CONSTRAINT "agent_days_desk_agent_seq_pk" PRIMARY KEY("desk","agent","seq")
);
--> statement-breakpoint
CREATE TABLE "hindsights" (
	"desk" integer NOT NULL,
	"request" bigint NOT NULL,
	"gain" double precision NOT NULL,
	CONSTRAINT "hindsights_desk_request_pk" PRIMARY KEY("desk","request")
);
--> statement-breakpoint
CREATE TABLE "level_changes" (
	"desk" integer NOT NULL,
	"seq" bigint NOT NULL,
	"time" bigint NOT NULL,
	"agent" text NOT NULL,
	"level" integer NOT NULL,
	"granted" boolean NOT NULL,
	"cause" text NOT NULL,
	"reason" text NOT NULL,
	"by" json NOT NULL,
	"self_approved" boolean NOT NULL,
	"note" text,
	CONSTRAINT "level_changes_desk_seq_pk" PRIMARY KEY("desk","seq")
);
--> statement-breakpoint
CREATE TABLE "violations" (
	"desk" integer NOT NULL,
	"seq" bigint NOT NULL,
	"time" bigint NOT NULL,
	"agent" text NOT NULL,
	"kind" text NOT NULL,
	"reason" text NOT NULL,
	"decision" bigint,
	"subject" text,
	"classification" text NOT NULL,
	CONSTRAINT "violations_desk_seq_pk" PRIMARY KEY("desk","seq")
);
--> statement-breakpoint
CREATE TABLE "connections" (
	"service" text NOT NULL,
	"is_real" boolean NOT NULL,
	"sealed_keys" text NOT NULL,
	"saved_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "connections_service_is_real_pk" PRIMARY KEY("service","is_real")
);
--> statement-breakpoint
CREATE TABLE "controls" (
	"id" text PRIMARY KEY NOT NULL,
	"mode" text NOT NULL,
	"desk" integer,
	"sent_to" integer[],
	"agent" text,
	"symbol" text,
	"by" text NOT NULL,
	"reason" text,
	"imposed_at" bigint NOT NULL,
	"resume_asked_by" text,
	"resume_reason" text,
	"resume_signed_by" text,
	"self_approved" boolean,
	"lifted_at" bigint
);
--> statement-breakpoint
CREATE TABLE "dead_letters" (
	"desk" integer NOT NULL,
	"seq" bigint NOT NULL,
	"decision" bigint,
	"agent" text NOT NULL,
	"events" json NOT NULL,
	"attempts" json NOT NULL,
	"resent_at" bigint,
	CONSTRAINT "dead_letters_desk_seq_pk" PRIMARY KEY("desk","seq")
);
--> statement-breakpoint
CREATE TABLE "decisions" (
	"seq" bigint NOT NULL,
	"time" bigint NOT NULL,
	"desk" integer NOT NULL,
	"bull" real,
	"bear" real,
	"anchor" real,
	"dissent" boolean NOT NULL,
	"escalated" boolean NOT NULL,
	"on_earnings" boolean NOT NULL,
	"on_news" boolean NOT NULL,
	"confidential" boolean NOT NULL,
	"confidential_symbol" boolean,
	"restricted" boolean NOT NULL,
	"symbol" text NOT NULL,
	"move" text,
	"result" text,
	"reason" text,
	"agent" text,
	"side" text,
	"quantity" text,
	CONSTRAINT "decisions_desk_seq_pk" PRIMARY KEY("desk","seq")
);
--> statement-breakpoint
CREATE TABLE "desks" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "desks_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"name" text NOT NULL,
	"kind" text NOT NULL,
	"config" json NOT NULL,
	"last_seq" bigint DEFAULT 0 NOT NULL,
	"summary" json,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"committed_at" timestamp (3) with time zone,
	"archived_at" timestamp (3) with time zone,
	"mode_request" json,
	CONSTRAINT "desks_name_unique" UNIQUE("name")
);
--> statement-breakpoint
CREATE TABLE "snapshots" (
	"desk" integer PRIMARY KEY NOT NULL,
	"seq" bigint NOT NULL,
	"body" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "drain_positions" (
	"target" text NOT NULL,
	"log" integer NOT NULL,
	"size" bigint DEFAULT 0 NOT NULL,
	"checkpoint_size" bigint DEFAULT 0 NOT NULL,
	"problem" text,
	"tried_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "drain_positions_target_log_pk" PRIMARY KEY("target","log")
);
--> statement-breakpoint
CREATE TABLE "erasures" (
	"subject" uuid PRIMARY KEY NOT NULL,
	"requested_by" text NOT NULL,
	"requested_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"erased_at" timestamp (3) with time zone,
	"entry" bigint,
	"listed_in" text
);
--> statement-breakpoint
CREATE TABLE "legal_holds" (
	"subject" uuid PRIMARY KEY NOT NULL,
	"placed_by" uuid NOT NULL,
	"placed_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"sealed_reason" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "event_shapes" (
	"desk" integer NOT NULL,
	"code" integer NOT NULL,
	"space" text NOT NULL,
	"type" text NOT NULL,
	"kind" text NOT NULL,
	"domain" text NOT NULL,
	"tags" text[] NOT NULL,
	"source" text NOT NULL,
	"classification" text NOT NULL,
	"hypothetical" boolean NOT NULL,
	CONSTRAINT "event_shapes_desk_code_pk" PRIMARY KEY("desk","code")
);
--> statement-breakpoint
CREATE TABLE "events" (
	"seq" bigint NOT NULL,
	"decision" bigint,
	"time" bigint NOT NULL,
	"recorded_at" bigint NOT NULL,
	"confidence" double precision,
	"desk" integer NOT NULL,
	"shape" integer NOT NULL,
	"hash" "bytea" NOT NULL,
	"subject" text,
	"parents" integer[] NOT NULL,
	"payload" json NOT NULL,
	CONSTRAINT "events_desk_seq_pk" PRIMARY KEY("desk","seq")
);
--> statement-breakpoint
CREATE TABLE "experiments" (
	"desk" integer NOT NULL,
	"seq" bigint NOT NULL,
	"time" bigint NOT NULL,
	"plan" json NOT NULL,
	"state" text NOT NULL,
	"days" integer NOT NULL,
	"forecasts" integer NOT NULL,
	"standings" json NOT NULL,
	"abandoned" json NOT NULL,
	"winner" text,
	CONSTRAINT "experiments_desk_seq_pk" PRIMARY KEY("desk","seq")
);
--> statement-breakpoint
CREATE TABLE "fills" (
	"desk" integer NOT NULL,
	"seq" bigint NOT NULL,
	"decision" bigint NOT NULL,
	"order" bigint NOT NULL,
	"decided_on" date NOT NULL,
	"filled_on" date NOT NULL,
	"symbol" text NOT NULL,
	"side" text NOT NULL,
	"quantity" numeric NOT NULL,
	"price" numeric NOT NULL,
	"fee" numeric NOT NULL,
	CONSTRAINT "fills_desk_seq_pk" PRIMARY KEY("desk","seq")
);
--> statement-breakpoint
CREATE TABLE "imported_bars" (
	"time" bigint NOT NULL,
	"open" double precision NOT NULL,
	"high" double precision NOT NULL,
	"low" double precision NOT NULL,
	"close" double precision NOT NULL,
	"volume" double precision,
	"date" date NOT NULL,
	"symbol" text NOT NULL,
	"interval" text NOT NULL,
	"import_id" integer NOT NULL,
	CONSTRAINT "imported_bars_symbol_interval_time_pk" PRIMARY KEY("symbol","interval","time")
);
--> statement-breakpoint
CREATE TABLE "imports" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "imports_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"file" text NOT NULL,
	"series" json NOT NULL,
	"imported_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "inbox" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "inbox_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"desk" integer NOT NULL,
	"command" json NOT NULL,
	"urgent" boolean NOT NULL,
	"sent_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"result" json
);
--> statement-breakpoint
CREATE TABLE "incidents" (
	"desk" integer NOT NULL,
	"seq" bigint NOT NULL,
	"decision" bigint,
	"title" text NOT NULL,
	"detail" text NOT NULL,
	"raised_at" bigint NOT NULL,
	"acknowledged_at" bigint,
	"closed_at" bigint,
	CONSTRAINT "incidents_desk_seq_pk" PRIMARY KEY("desk","seq")
);
--> statement-breakpoint
CREATE TABLE "jobs" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"kind" text NOT NULL,
	"queue" text NOT NULL,
	"subject" text,
	"input" json NOT NULL,
	"started_by" text NOT NULL,
	"clearance" text NOT NULL,
	"state" text DEFAULT 'queued' NOT NULL,
	"progress" json,
	"result" json,
	"error" text,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"cancelled_at" timestamp (3) with time zone,
	"ended_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "key_fingerprint" (
	"only" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"fingerprint" "bytea" NOT NULL,
	"install" uuid DEFAULT gen_random_uuid() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "marks" (
	"desk" integer NOT NULL,
	"date" date NOT NULL,
	"nav" numeric NOT NULL,
	"cash" numeric NOT NULL,
	"benchmark" double precision NOT NULL,
	CONSTRAINT "marks_desk_date_pk" PRIMARY KEY("desk","date")
);
--> statement-breakpoint
CREATE TABLE "notice_channels" (
	"channel" text PRIMARY KEY NOT NULL,
	"sealed_settings" text NOT NULL,
	"last_tried_at" timestamp (3) with time zone,
	"last_error" text
);
--> statement-breakpoint
CREATE TABLE "alerts" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "alerts_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"kind" text NOT NULL,
	"subject" text NOT NULL,
	"title" text NOT NULL,
	"text" text NOT NULL,
	"path" text NOT NULL,
	"raised_at" timestamp (3) with time zone NOT NULL,
	"seen_at" timestamp (3) with time zone NOT NULL,
	"cleared_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "processes" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "processes_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"name" text NOT NULL,
	"version" text NOT NULL,
	"started_at" timestamp (3) with time zone NOT NULL,
	"seen_at" timestamp (3) with time zone NOT NULL,
	"stopped_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "tallies" (
	"minute" timestamp (3) with time zone NOT NULL,
	"name" text NOT NULL,
	"label" text NOT NULL,
	"count" integer NOT NULL,
	CONSTRAINT "tallies_minute_name_label_pk" PRIMARY KEY("minute","name","label")
);
--> statement-breakpoint
CREATE TABLE "orders" (
	"desk" integer NOT NULL,
	"seq" bigint NOT NULL,
	"decision" bigint NOT NULL,
	"time" bigint NOT NULL,
	"agent" text NOT NULL,
	"symbol" text NOT NULL,
	"side" text NOT NULL,
	"quantity" numeric NOT NULL,
	"limit_price" numeric NOT NULL,
	"state" text NOT NULL,
	"reason" text,
	"control" text,
	CONSTRAINT "orders_desk_seq_pk" PRIMARY KEY("desk","seq")
);
--> statement-breakpoint
CREATE TABLE "outbox" (
	"desk" integer NOT NULL,
	"seq" bigint NOT NULL,
	"agent" text NOT NULL,
	"subscription" integer NOT NULL,
	"attempts" json NOT NULL,
	CONSTRAINT "outbox_desk_seq_agent_subscription_pk" PRIMARY KEY("desk","seq","agent","subscription")
);
--> statement-breakpoint
CREATE TABLE "paper_orders" (
	"client_id" text PRIMARY KEY NOT NULL,
	"arrival" bigint GENERATED ALWAYS AS IDENTITY (sequence name "paper_orders_arrival_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"desk" integer NOT NULL,
	"date" date NOT NULL,
	"symbol" text NOT NULL,
	"side" text NOT NULL,
	"quantity" numeric NOT NULL,
	"limit_price" numeric NOT NULL,
	"cancelled" boolean DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE TABLE "paper_venue_orders" (
	"id" text PRIMARY KEY NOT NULL,
	"ending" json
);
--> statement-breakpoint
CREATE TABLE "access_requests" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"person" uuid NOT NULL,
	"wants" text NOT NULL,
	"requested_by" uuid NOT NULL,
	"requested_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "access_requests_person_wants_unique" UNIQUE("person","wants")
);
--> statement-breakpoint
CREATE TABLE "password_links" (
	"person" uuid PRIMARY KEY NOT NULL,
	"token_hash" "bytea" NOT NULL,
	"issued_by" uuid NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "password_links_tokenHash_unique" UNIQUE("token_hash")
);
--> statement-breakpoint
CREATE TABLE "people" (
	"id" uuid PRIMARY KEY NOT NULL,
	"sealed_name" text NOT NULL,
	"sealed_email" text NOT NULL,
	"email_lookup" "bytea",
	"password_hash" text,
	"roles" text[] NOT NULL,
	"clearance" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"joined_at" timestamp (3) with time zone,
	"approver_since" timestamp (3) with time zone,
	"removed_at" timestamp (3) with time zone,
	"host_acts_seen" bigint DEFAULT -1 NOT NULL,
	CONSTRAINT "people_emailLookup_unique" UNIQUE("email_lookup")
);
--> statement-breakpoint
CREATE TABLE "sessions" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"person" uuid NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sign_in_attempts" (
	"key" text PRIMARY KEY NOT NULL,
	"points" integer DEFAULT 0 NOT NULL,
	"expire" bigint
);
--> statement-breakpoint
CREATE TABLE "intents" (
	"seq" bigint NOT NULL,
	"decision" bigint NOT NULL,
	"time" bigint NOT NULL,
	"desk" integer NOT NULL,
	"intents_today" integer NOT NULL,
	"symbol" text NOT NULL,
	"classification" text NOT NULL,
	"policy_version" text NOT NULL,
	"verdict" text NOT NULL,
	"floor" text NOT NULL,
	"facts" json NOT NULL,
	CONSTRAINT "intents_desk_seq_pk" PRIMARY KEY("desk","seq")
);
--> statement-breakpoint
CREATE TABLE "policy_drafts" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "policy_drafts_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"base" integer NOT NULL,
	"files" json NOT NULL,
	"hash" text NOT NULL,
	"state" text NOT NULL,
	"author" text NOT NULL,
	"approver" text,
	"note" text,
	"restores" integer,
	"saved_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "policy_versions" (
	"number" integer PRIMARY KEY NOT NULL,
	"files" json NOT NULL,
	"hash" text NOT NULL,
	"author" text,
	"approver" text,
	"self_approved" boolean DEFAULT false NOT NULL,
	"note" text,
	"restores" integer,
	"published_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "rule_firings" (
	"seq" bigint NOT NULL,
	"decision" bigint,
	"time" bigint NOT NULL,
	"desk" integer NOT NULL,
	"rules" text[] NOT NULL,
	CONSTRAINT "rule_firings_desk_seq_pk" PRIMARY KEY("desk","seq")
);
--> statement-breakpoint
CREATE TABLE "policy_loads" (
	"seq" bigint NOT NULL,
	"time" bigint NOT NULL,
	"desk" integer NOT NULL,
	"version" text NOT NULL,
	CONSTRAINT "policy_loads_desk_seq_pk" PRIMARY KEY("desk","seq")
);
--> statement-breakpoint
CREATE TABLE "answers" (
	"desk" integer NOT NULL,
	"request" bigint NOT NULL,
	"seq" bigint NOT NULL,
	"at" bigint NOT NULL,
	"by" text NOT NULL,
	"choice" text NOT NULL,
	"amount" text,
	"reason" text,
	"self_approved" boolean NOT NULL,
	CONSTRAINT "answers_desk_request_seq_pk" PRIMARY KEY("desk","request","seq")
);
--> statement-breakpoint
CREATE TABLE "queue" (
	"desk" integer NOT NULL,
	"seq" bigint NOT NULL,
	"hash" "bytea" NOT NULL,
	"decision" bigint,
	"subject" text,
	"classification" text NOT NULL,
	"topic" text NOT NULL,
	"agent" text NOT NULL,
	"title" text NOT NULL,
	"options" json NOT NULL,
	"approvers" integer NOT NULL,
	"detail" json,
	"opened_at" bigint NOT NULL,
	"expires_at" bigint,
	"state" text NOT NULL,
	"note" text,
	"closed_at" bigint,
	CONSTRAINT "queue_desk_seq_pk" PRIMARY KEY("desk","seq")
);
--> statement-breakpoint
CREATE TABLE "runs" (
	"seq" bigint NOT NULL,
	"time" bigint NOT NULL,
	"started_at" timestamp (3) with time zone NOT NULL,
	"desk" integer NOT NULL,
	"on_demand" boolean NOT NULL,
	"mind" text NOT NULL,
	"version" text NOT NULL,
	"researched" boolean NOT NULL,
	"action" text,
	"symbol" text,
	"quantity" text,
	"rationale" text,
	"portfolio_context" text,
	"historical_context" text,
	"research_context" text,
	"research" json,
	"decision" json,
	"judge" json,
	CONSTRAINT "runs_desk_seq_pk" PRIMARY KEY("desk","seq")
);
--> statement-breakpoint
CREATE TABLE "trace_positions" (
	"desk" integer PRIMARY KEY NOT NULL,
	"seq" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "transcripts" (
	"decision" bigint NOT NULL,
	"desk" integer NOT NULL,
	"index" integer NOT NULL,
	"key" text NOT NULL,
	"entry" json NOT NULL,
	CONSTRAINT "transcripts_desk_decision_key_index_pk" PRIMARY KEY("desk","decision","key","index")
);
--> statement-breakpoint
CREATE TABLE "visits" (
	"person" uuid NOT NULL,
	"desk" integer NOT NULL,
	"latest" json NOT NULL,
	"previous" json,
	CONSTRAINT "visits_person_desk_pk" PRIMARY KEY("person","desk")
);
--> statement-breakpoint
ALTER TABLE "access_requests" ADD CONSTRAINT "access_requests_person_people_id_fk" FOREIGN KEY ("person") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "access_requests" ADD CONSTRAINT "access_requests_requested_by_people_id_fk" FOREIGN KEY ("requested_by") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "password_links" ADD CONSTRAINT "password_links_person_people_id_fk" FOREIGN KEY ("person") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "password_links" ADD CONSTRAINT "password_links_issued_by_people_id_fk" FOREIGN KEY ("issued_by") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_person_people_id_fk" FOREIGN KEY ("person") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "agent_tokens_live" ON "agent_tokens" USING btree ("desk","agent") WHERE "agent_tokens"."revoked_at" is null;--> statement-breakpoint
CREATE INDEX "violations_by_agent" ON "violations" USING btree ("desk","agent","seq");--> statement-breakpoint
CREATE INDEX "decisions_by_symbol" ON "decisions" USING btree ("desk","symbol","seq");--> statement-breakpoint
CREATE INDEX "decisions_by_result" ON "decisions" USING btree ("desk","result","seq");--> statement-breakpoint
CREATE INDEX "decisions_by_time" ON "decisions" USING btree ("desk","time");--> statement-breakpoint
CREATE INDEX "decisions_proposed" ON "decisions" USING btree ("desk","seq") WHERE "decisions"."move" is not null;--> statement-breakpoint
CREATE INDEX "decisions_with_dissent" ON "decisions" USING btree ("desk","seq") WHERE "decisions"."dissent";--> statement-breakpoint
CREATE INDEX "decisions_by_agent" ON "decisions" USING btree ("desk","agent","seq") WHERE "decisions"."agent" is not null;--> statement-breakpoint
CREATE INDEX "events_by_decision" ON "events" USING btree ("desk","decision");--> statement-breakpoint
CREATE INDEX "fills_by_order" ON "fills" USING btree ("desk","order");--> statement-breakpoint
CREATE INDEX "inbox_waiting" ON "inbox" USING btree ("desk","id") WHERE "inbox"."result" is null;--> statement-breakpoint
CREATE INDEX "jobs_by_subject" ON "jobs" USING btree ("kind","subject","created_at");--> statement-breakpoint
CREATE UNIQUE INDEX "alerts_firing" ON "alerts" USING btree ("kind","subject") WHERE "alerts"."cleared_at" is null;--> statement-breakpoint
CREATE INDEX "orders_by_control" ON "orders" USING btree ("control") WHERE "orders"."control" is not null;--> statement-breakpoint
CREATE INDEX "paper_orders_by_day" ON "paper_orders" USING btree ("desk","date");--> statement-breakpoint
CREATE INDEX "queue_open" ON "queue" USING btree ("desk","seq") WHERE "queue"."state" = 'open';--> statement-breakpoint
CREATE INDEX "queue_by_closing" ON "queue" USING btree ("closed_at");