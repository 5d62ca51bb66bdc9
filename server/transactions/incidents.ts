import { z } from "zod";
import { defineEvent } from "@/server/mesh/event";

/** Something went wrong that the desk cannot put right by itself. */
export const IncidentRaised = defineEvent({
  name: "incident.raised",
  kind: "perception",
  domain: "incident",
  audit: "incident",
  urgent: true,
  schema: z.object({ title: z.string(), detail: z.string() }),
  identity: ({ title, detail }) => `${title} ${detail}`,
});
