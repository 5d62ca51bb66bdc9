import { assertRoomInHome } from "@/db/disk";
import { fastForward } from "@/server/orchestrator/backtest";
import { clockControl } from "@/server/orchestrator/commands";
import type { DeskConfig } from "@/server/orchestrator/config";
import type { Desk } from "@/server/orchestrator/desk";
import { loadMarket } from "@/server/orchestrator/feeds";
import { type DeskClaim, withDesk } from "@/server/orchestrator/hold-desk";
import type { Bell } from "@/server/platform/waiting";

const LIVE_ROUND_MS = 500;
/** Only because a timer cannot wait for ever. */
const LONGEST_WAIT_MS = 3_600_000;

async function keepReplaying(desk: Desk, { standIn }: DeskConfig, bell: Bell): Promise<void> {
  await fastForward(desk, (next) => next <= (standIn?.until ?? ""));
  let lastStepAt = Date.now();
  while (!desk.isStopping) {
    await desk.settle();
    await desk.commit();

    const { paused, secondsPerDay } = desk.state.read(clockControl);
    const stepAt =
      paused || desk.isHeld || desk.isStopping || !desk.nextDay ? Infinity : lastStepAt + secondsPerDay * 1000;
    if (Date.now() >= stepAt) {
      lastStepAt = Date.now();
      await desk.step();
    } else await bell.wait(Math.max(0, Math.min(LONGEST_WAIT_MS, Math.min(stepAt, desk.nextDeadline) - Date.now())));
  }
  await desk.commit();
}

/** Runs a paper desk until the signal, and finishes the commit in hand. `bell` says that a command waits. */
export async function keepTrading(claim: DeskClaim, bell: Bell, signal: AbortSignal): Promise<void> {
  const { db, record, session } = claim;
  const { feed } = record.config;
  for (const end of [signal, session.ended]) end.addEventListener("abort", bell.ring);
  // Opening is costly, and could commit nothing.
  assertRoomInHome();
  if (feed.kind === "live") {
    // The services' SDKs are loaded only where a live desk runs.
    const { runLiveDesk } = await import("@/server/orchestrator/live/run-live-desk");
    return runLiveDesk(claim, feed, { signal, rest: () => bell.wait(LIVE_ROUND_MS) });
  }
  const market = await loadMarket(feed, db);
  if (!signal.aborted) await withDesk(claim, market, (desk) => keepReplaying(desk, record.config, bell), { signal });
}
