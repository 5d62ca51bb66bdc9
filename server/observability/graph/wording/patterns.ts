import { formatLabel } from "@/server/platform/figures";
import { PatternEnded, PatternStarted, StepEnded, StepsBegun } from "@/server/transactions/patterns/events";
import { listed, type Wording, wording } from "./wording";

function stepWords(key: string): string {
  const [name = key, ...attempts] = key.split("#");
  return formatLabel(name) + (attempts.length > 0 ? `, attempt ${attempts.at(-1)}` : "");
}

export const PATTERNS: Wording[] = [
  wording(PatternStarted, "research", ({ pattern }) => ({ title: `${formatLabel(pattern)} started`, minor: true })),
  wording(StepsBegun, "research", ({ steps }) => ({ title: `${listed(steps.map(stepWords))} began`, minor: true })),
  wording(StepEnded, "research", ({ step, error }) =>
    error === undefined
      ? { title: `${stepWords(step)} done`, minor: true }
      : { title: `${stepWords(step)} failed`, summary: error, tone: "negative" },
  ),
  wording(PatternEnded, "desk", ({ pattern, error }) => ({
    title: `${formatLabel(pattern)} ${error === undefined ? "ended" : "failed"}`,
    summary: error,
    minor: true,
  })),
];
