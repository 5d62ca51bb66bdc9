import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { z } from "zod";
import { versionSchema } from "@/server/agents/outside/terms";
import { CountersignError, messageOf } from "@/server/platform/errors";
import { parseInput } from "@/server/platform/parse";
import { settings } from "@/server/platform/settings";
import type { Bar } from "@/server/trading/market/rows";

interface Situation {
  symbol: string;
  date: string;
  /** Up to today's, oldest first. */
  bars: Pick<Bar, "date" | "open" | "high" | "low" | "close" | "volume">[];
  held: string;
  nav: string;
}

const teamAgentSchema = z.strictObject({
  name: z.string().regex(/^[a-z][a-z0-9-]{0,39}$/, "Expected up to 40 small letters, digits and -"),
  version: versionSchema,
  role: z.string().min(1).max(200),
  desks: z.array(z.string()).min(1),
  consider: z.custom<(situation: Situation) => unknown>((value) => typeof value === "function", "Expected a function"),
});

export type TeamAgent = z.infer<typeof teamAgentSchema>;

const fileSchema = z
  .array(teamAgentSchema, "Expected a list of agents as the default export")
  .refine((all) => new Set(all.map(({ name }) => name)).size === all.length, "Two agents have the same name");

/** The agents in the module that the host names. It runs with the server's rights, so only the host can name one. */
export async function loadTeamAgents(file = settings().agentsFile): Promise<TeamAgent[]> {
  if (!file) return [];
  const { href } = pathToFileURL(resolve(file));
  try {
    const loaded = await import(/* webpackIgnore: true */ /* turbopackIgnore: true */ href);
    return parseInput(fileSchema, loaded.default, (problem, field) => `${field || "default"}: ${problem}.`);
  } catch (error) {
    throw new CountersignError(
      "invalid",
      `COUNTERSIGN_AGENTS names ${file}, which cannot be used. ${messageOf(error)}`,
    );
  }
}
