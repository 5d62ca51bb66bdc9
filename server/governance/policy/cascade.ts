import { recallFrom } from "@/server/transactions/memory";
import type { Policy } from "./policy";
import { type Filer, type Level, levelOfScope } from "./scope";
import { SETTINGS, type SettingSpec, type SettingValue, settersOf, settingsGiven, specOf } from "./settings";

interface Claim {
  level: Level | "default";
  /** A file's name, or how the value was learned. */
  source: string;
  value: SettingValue;
}

/** The values that are offered for a setting, the one that wins first. */
interface Cascade {
  spec: SettingSpec;
  claims: Claim[];
}

function learnedClaims(spec: SettingSpec, agent: Filer, learned: Record<string, number>): Claim[] {
  if (!("min" in spec)) return [];
  const setting = { ...spec, initial: Number(spec.initial) };
  // Asked again without the space, it gives the skill that a playbook overrides.
  const recalled = [agent, { ...agent, space: "" }].map((asker) => recallFrom({ global: {}, learned }, asker, setting));
  return [...new Map(recalled.map(({ scope, value }) => [scope, value]))].flatMap(([level, value]) =>
    level === "default" ? [] : [{ level, value, source: level === "workspace" ? "learned playbook" : "learned skill" }],
  );
}

/** Every setting that bears on an agent. What people set beats what is learned, and the wider scope the narrower. */
export function cascadesFor(policies: readonly Policy[], agent: Filer, learned: Record<string, number>): Cascade[] {
  const learnedKeys = Object.keys(learned)
    .map((slot) => slot.split(" ").slice(2).join(" "))
    .sort();
  const keys = new Set([...SETTINGS.map(({ key }) => key), ...settingsGiven(policies), ...learnedKeys]);
  return [...keys]
    .flatMap((key) => specOf(key) ?? [])
    .map((spec) => ({
      spec,
      claims: [
        ...settersOf(policies, spec.key, agent).map(({ name, scope, settings }) => ({
          level: levelOfScope(scope),
          source: `${name}.yaml`,
          value: settings[spec.key] ?? spec.initial,
        })),
        ...learnedClaims(spec, agent, learned),
        { level: "default", source: "built in", value: spec.initial },
      ],
    }));
}
