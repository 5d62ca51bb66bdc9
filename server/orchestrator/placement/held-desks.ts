import type { Database } from "@/db/client";
import { isHomeFull } from "@/db/disk";
import { OUTAGES, outageOf } from "@/db/outage";
import { claimDesk, type DeskClaim, wasOvertaken } from "@/server/orchestrator/hold-desk";
import { deskNamed } from "@/server/orchestrator/registry";
import { log } from "@/server/platform/log";
import { tally } from "@/server/platform/tally";
import { Bell } from "@/server/platform/waiting";
import { FullDisk } from "./full-disk";
import { keepTrading } from "./keep-trading";

const RETRY_AWAY_MS = 500;
/** In any other outage a desk opens, at some cost, and fails only at its next commit. */
const RETRY_OUTAGE_MS = 3_000;
const RETRY_FAILURE_MS = 10_000;
const WARN_EVERY_MS = 60_000;

interface Held {
  bell: Bell;
  stop: AbortController;
  done: Promise<void>;
}

/** The desks that this worker writes, by name. One desk's failure stops no other. */
export class HeldDesks {
  readonly fullDisk = new FullDisk();
  private readonly held = new Map<string, Held>();
  private readonly retryAt = new Map<string, number>();
  private warnedAt = 0;

  constructor(
    private readonly db: Database,
    private readonly onRelease: () => void,
  ) {}

  /** Oldest first, without those that are stopping. */
  get names(): string[] {
    return [...this.held].filter(([, { stop }]) => !stop.signal.aborted).map(([name]) => name);
  }

  mayTake(name: string): boolean {
    return !this.held.has(name) && Date.now() >= (this.retryAt.get(name) ?? 0);
  }

  /** All are claimed before any is loaded, which can keep this thread busy for seconds. */
  async take(names: readonly string[]): Promise<void> {
    const claims: DeskClaim[] = [];
    for (const name of names) {
      try {
        const claim = await claimDesk(this.db, await deskNamed(this.db, name));
        if (claim) claims.push(claim);
      } catch (error) {
        this.noteFailure(name, error);
        break;
      }
    }
    for (const claim of claims) this.run(claim);
  }

  ring(name: string): void {
    this.held.get(name)?.bell.ring();
  }

  release(name: string): void {
    this.held.get(name)?.stop.abort();
  }

  async releaseAll(): Promise<void> {
    for (const name of this.names) this.release(name);
    await Promise.all([...this.held.values()].map(({ done }) => done));
  }

  private run(claim: DeskClaim): void {
    const { name } = claim.record;
    const [bell, stop] = [new Bell(), new AbortController()];
    const done = keepTrading(claim, bell, stop.signal)
      .catch((error: unknown) => this.noteFailure(name, error))
      .then(claim.session.end)
      .then(() => {
        this.held.delete(name);
        this.onRelease();
      });
    this.held.set(name, { bell, stop, done });
  }

  private noteFailure(desk: string, error: unknown): void {
    if (wasOvertaken(error)) return;
    const [outage, now] = [outageOf(error), Date.now()];
    this.retryAt.set(
      desk,
      now + (!outage ? RETRY_FAILURE_MS : outage === "database-away" ? RETRY_AWAY_MS : RETRY_OUTAGE_MS),
    );
    if (outage === "disk-full" && !isHomeFull()) this.fullDisk.stopped(desk, now);
    if (!outage) {
      tally("desk-restart", desk);
      log("error", "A desk stopped trading, and will try again", { desk, error });
    } else if (now - this.warnedAt > WARN_EVERY_MS) {
      this.warnedAt = now;
      log("warn", `A desk is waiting, as ${OUTAGES[outage]}`, { desk, error });
    }
  }
}
