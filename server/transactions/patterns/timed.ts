import { setTimeout as sleep } from "node:timers/promises";
import { checkDraft } from "@/server/mesh/event-log";
import { MINUTE_MS } from "@/server/platform/durations";
import { messageOf } from "@/server/platform/errors";
import type { StepResult } from "./pattern";

/** For a slow step under no timeout of its own. */
const LONGEST_MS = 60 * MINUTE_MS;
/** A step that heeds its signal has this long to withdraw its call and say what it had done and spent. */
const GRACE_MS = 1_000;

/** A late result fails, but what it publishes is still recorded. This rejects only if `stopping` aborts. */
export async function withinTime(
  timeLeftMs: number,
  stopping: AbortSignal,
  ask: (signal: AbortSignal) => Promise<StepResult<unknown>>,
): Promise<StepResult<unknown> & { tookMs: number }> {
  const limitMs = Math.min(timeLeftMs, LONGEST_MS);
  if (limitMs <= 0) return { error: "No time was left for it", tookMs: 0 };
  const error = `It timed out after ${limitMs / 1000} s`;
  const startedAt = performance.now();
  const deadline = AbortSignal.timeout(limitMs);
  const ended = new AbortController();

  const attempt = async (): Promise<StepResult<unknown>> => {
    const result = await ask(AbortSignal.any([stopping, deadline]));
    // A draft that the log refused would stop the desk, and not just this step.
    for (const draft of result.publish ?? []) checkDraft(draft);
    return result;
  };
  const result = await Promise.race([
    attempt(),
    sleep(limitMs + GRACE_MS, { error }, { signal: AbortSignal.any([stopping, ended.signal]) }),
  ]).catch((failure: unknown): StepResult<unknown> => ({ error: messageOf(failure) }));
  ended.abort();
  stopping.throwIfAborted();

  if (!deadline.aborted) return { ...result, tookMs: Math.round(performance.now() - startedAt) };
  return { error, publish: "publish" in result ? result.publish : [], tookMs: limitMs };
}
