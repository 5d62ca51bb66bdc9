import { z } from "zod";
import { CountersignError } from "@/server/platform/errors";
import { parseEnvironment } from "@/server/platform/parse";

const MODEL_RULE = "must be openai:NAME, anthropic:NAME or compatible:NAME";
const KEY_NAMES = { openai: "OPENAI_API_KEY", anthropic: "ANTHROPIC_API_KEY", compatible: "COUNTERSIGN_MODEL_KEY" };
const COUNCILLORS = [
  "fundamental",
  "technical",
  "sentiment",
  "macro",
  "earnings",
  "bull",
  "bear",
  "anchor",
  "triage",
  "reasoner",
];
const SECONDS_RULE = "must be a number of seconds, up to 3600";

const environment = z.object({
  COUNTERSIGN_MODEL: z
    .string()
    .trim()
    .regex(/^(openai|anthropic|compatible):\S+$/i, MODEL_RULE),
  COUNTERSIGN_MODEL_URL: z
    .url({ protocol: /^https?$/, error: "must be an address that starts with https:// or http://" })
    .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), "must hold no user or password")
    .optional(),
  COUNTERSIGN_MODEL_TIMEOUT: z.coerce.number(SECONDS_RULE).positive(SECONDS_RULE).max(3600, SECONDS_RULE).default(120),
  COUNTERSIGN_MODEL_JUDGE: z.stringbool("must be true or false").default(false),
  COUNTERSIGN_MODEL_COUNCIL: z
    .string()
    .transform((names): string[] => names.toLowerCase().match(/[^\s,;]+/g) ?? [])
    .pipe(z.array(z.enum(COUNCILLORS, `may name only ${COUNCILLORS.join(", ")}`)))
    .default([]),
});

/** Who uses the model besides the traders. */
export interface ModelRoles {
  judges: boolean;
  /** The council's analysts and scorers that ask it in place of their rules, the arena's triage and the swarm's reasoner. */
  councillors: readonly string[];
}

export interface ModelSettings extends ModelRoles {
  provider: keyof typeof KEY_NAMES;
  name: string;
  url: string | undefined;
  key: string | undefined;
  /** For one call. */
  timeoutMs: number;
}

/** Undefined when no model is set. */
export function modelSettings(env: Record<string, string | undefined> = process.env): ModelSettings | undefined {
  if (!env.COUNTERSIGN_MODEL) return undefined;
  const data = parseEnvironment(environment, env);

  const [prefix = "", ...name] = data.COUNTERSIGN_MODEL.split(":");
  const provider = prefix.toLowerCase() as ModelSettings["provider"];
  const url = data.COUNTERSIGN_MODEL_URL;
  const key = env[KEY_NAMES[provider]]?.trim() || undefined;
  const missing = provider === "compatible" ? !url && "COUNTERSIGN_MODEL_URL" : !key && KEY_NAMES[provider];
  if (missing)
    throw new CountersignError("invalid", `COUNTERSIGN_MODEL is ${data.COUNTERSIGN_MODEL}, so set ${missing} too.`);
  const roles = { judges: data.COUNTERSIGN_MODEL_JUDGE, councillors: data.COUNTERSIGN_MODEL_COUNCIL };
  return { ...roles, provider, name: name.join(":"), url, key, timeoutMs: data.COUNTERSIGN_MODEL_TIMEOUT * 1000 };
}
