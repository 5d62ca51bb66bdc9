import { appetiteFor, cautionOn } from "@/server/agents/council/playbook-settings";
import type { DeskSummary } from "@/server/orchestrator/summary";
import { round } from "@/server/platform/numbers";
import type { Setting } from "@/server/transactions/memory";

const TOPICS = new Map<string, (subject: string) => Setting>([
  ["size", appetiteFor],
  ["caution", cautionOn],
]);

export interface LessonView {
  /** The setting's key is `topic:subject`. */
  topic: string;
  subject: string;
  /** A space for its playbook, or an agent for its skill. */
  scope: string;
  owner: string;
  initial: number;
  learned: number;
  /** What a policy sets in its place. */
  override: number | null;
}

export function lessonsOf({ global, learned }: DeskSummary["memory"]): LessonView[] {
  return Object.entries(learned)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([slot, change]) => {
      const [, scope = "", owner = "", key = ""] = /^(\S+) (\S+) (.*)$/s.exec(slot) ?? [];
      const [topic = "", ...subjects] = key.split(":");
      const subject = subjects.join(":");
      const initial = TOPICS.get(topic)?.(subject).initial ?? 0;
      return { topic, subject, scope, owner, initial, learned: round(initial + change), override: global[key] ?? null };
    });
}
