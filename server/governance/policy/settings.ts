import { appetiteFor, cautionOn, ENTRY_STANCE, EXIT_STANCE } from "@/server/agents/council/playbook-settings";
import { DISSENT_SPREAD } from "@/server/agents/council/scorers/stances";
import { AUTHORITY, VOTING_RULES } from "@/server/agents/council/voting";
import type { VotingRule } from "@/server/consensus/tally";
import type { Setting } from "@/server/transactions/memory";
import { AUTONOMY_SETTINGS } from "./autonomy-settings";
import type { Policy } from "./policy";
import { coversFiler, type Filer, narrowness } from "./scope";

export type SettingValue = number | string | readonly string[];

type Range =
  | { type: "ratio" | "count"; min: number; max: number; tighter?: "higher" | "lower" }
  | { type: "choice" | "voters"; choices: readonly string[] };

export type SettingSpec = Range & {
  key: string;
  group: "Thresholds" | "Budgets" | "Consensus" | "Playbook" | "Autonomy";
  label: string;
  /** What holds when no file sets it. */
  initial: SettingValue;
  /** It can differ between the agents of one desk. */
  perAgent?: true;
};

const SHARE = { type: "ratio", min: 0, max: 1 } as const;

function learnable(setting: Setting, label: string, tighter: "higher" | "lower"): SettingSpec {
  return { ...setting, type: "ratio", group: "Playbook", label, tighter, perAgent: true };
}

const VOTES: Record<string, { about: string; expertise: string }> = {
  buy: { about: "a buy", expertise: "outlook" },
  exit: { about: "an exit", expertise: "outlook" },
  rebalance: { about: "a trim", expertise: "sizing" },
};

function votingSpecs([kind, rule]: [string, VotingRule]): SettingSpec[] {
  const { about, expertise } = VOTES[kind] ?? { about: kind, expertise: "" };
  const voters = Object.keys(AUTHORITY[expertise] ?? {});
  const spec = (name: string, label: string, initial: SettingValue, range: Range): SettingSpec => ({
    key: `${kind}.${name}`,
    group: "Consensus",
    label,
    initial,
    ...range,
  });
  const headCount = { type: "count", min: 1, max: voters.length, tighter: "higher" } as const;
  return [
    spec("quorum", `Votes needed on ${about}`, rule.quorum, headCount),
    spec("required", `Who must vote on ${about}`, rule.required, { type: "voters", choices: voters }),
    spec("weighting", `How votes on ${about} count`, rule.weighting, {
      type: "choice",
      choices: ["weighted", "head-count"],
    }),
    spec("tie-band", `Margin up to which ${about} goes to a person`, rule.tieBand, { ...SHARE, tighter: "higher" }),
  ];
}

function authoritySpec([voter, initial]: [string, number]): SettingSpec {
  const label = `Authority of ${voter}`;
  return { ...SHARE, min: 0.01, key: `authority.${voter}`, group: "Consensus", label, initial };
}

export const SETTINGS: readonly SettingSpec[] = [
  {
    ...SHARE,
    key: "min-confidence",
    initial: 0.3,
    tighter: "higher",
    perAgent: true,
    group: "Thresholds",
    label: "Least confidence that an order needs",
  },
  {
    ...SHARE,
    key: "dissent-spread",
    initial: DISSENT_SPREAD,
    tighter: "lower",
    group: "Thresholds",
    label: "Gap between bull and bear above which a person decides",
  },
  {
    ...SHARE,
    min: 0.01,
    key: "position-cap",
    initial: 0.25,
    tighter: "lower",
    group: "Thresholds",
    label: "Share of NAV above which a position is trimmed",
  },
  { ...learnable(ENTRY_STANCE, "Stance at which the desk buys", "higher"), group: "Thresholds" },
  { ...learnable(EXIT_STANCE, "Stance at which the desk sells out", "higher"), group: "Thresholds" },
  {
    type: "count",
    min: 0,
    max: 100_000,
    key: "intents-a-day",
    initial: 500,
    tighter: "lower",
    perAgent: true,
    group: "Budgets",
    label: "Intents that an agent may file in a day",
  },
  ...AUTONOMY_SETTINGS,
  {
    type: "choice",
    choices: ["weighted-majority", "unanimous"],
    key: "swarm.voting",
    initial: "weighted-majority",
    group: "Consensus",
    label: "How the swarm's traders must agree",
  },
  {
    type: "count",
    min: 1,
    max: 120,
    key: "swarm.deadline-seconds",
    initial: 60,
    group: "Consensus",
    label: "Seconds after which a swarm trader's vote is late",
  },
  ...Object.entries(VOTING_RULES).flatMap(votingSpecs),
  ...Object.values(AUTHORITY).flatMap((voters) => Object.entries(voters).map(authoritySpec)),
];

/** Undefined for a name that nothing reads. */
export function specOf(key: string): SettingSpec | undefined {
  const [, family, member = ""] = /^(size|caution):(\S.*)$/.exec(key) ?? [];
  if (family === "size") return learnable(appetiteFor(member), `Size of a buy in ${member}`, "lower");
  if (family === "caution") return learnable(cautionOn(member), `Extra stance before buying ${member}`, "higher");
  return SETTINGS.find((spec) => spec.key === key);
}

/** The files that give a setting, the one that wins first: the wider scope, and within a scope the later file. */
export function settersOf(policies: readonly Policy[], key: string, filer?: Filer): Policy[] {
  return policies
    .filter(({ settings, scope }) => key in settings && coversFiler(scope, filer))
    .reverse()
    .sort((first, second) => narrowness(first.scope) - narrowness(second.scope));
}

export function settingOf(policies: readonly Policy[], key: string, filer?: Filer): SettingValue | undefined {
  return settersOf(policies, key, filer)[0]?.settings[key] ?? specOf(key)?.initial;
}

export function settingsGiven(policies: readonly Policy[]): string[] {
  return [...new Set(policies.flatMap(({ settings }) => Object.keys(settings)))];
}

export function gateLimits(policies: readonly Policy[], filer: Filer): { minConfidence: number; budget: number } {
  return {
    minConfidence: Number(settingOf(policies, "min-confidence", filer)),
    budget: Number(settingOf(policies, "intents-a-day", filer)),
  };
}

export function votingRule(policies: readonly Policy[], kind: string): VotingRule | undefined {
  if (!VOTING_RULES[kind]) return undefined;
  const read = (name: string): unknown => settingOf(policies, `${kind}.${name}`);
  const rule = { quorum: read("quorum"), required: read("required"), weighting: read("weighting") };
  return { ...rule, tieBand: read("tie-band") } as VotingRule;
}

/** A voter has none outside its own field of expertise. */
export function authorityOf(policies: readonly Policy[], voter: string, expertise: string): number {
  return AUTHORITY[expertise]?.[voter] === undefined ? 0 : Number(settingOf(policies, `authority.${voter}`));
}

export function describeValue(spec: SettingSpec | undefined, value: SettingValue): string {
  if (typeof value === "object") return value.join(", ") || "nobody in particular";
  return spec?.type === "ratio" ? `${Number((Number(value) * 100).toPrecision(12))}%` : value.toLocaleString("en-US");
}
