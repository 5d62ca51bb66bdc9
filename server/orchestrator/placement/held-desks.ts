import type { Database } from "@/db/client";
import { OUTAGES, type Outage, outageOf } from "@/db/outage";
import { type Claim, claimDesk, wasOvertaken } from "@/server/orchestrator/hold-desk";
import { deskNamed } from "@/server/orchestrator/registry";
import { log } from "@/server/platform/log";
import { tally } from "@/server/platform/tally";
import { Bell } from "@/server/platform/waiting";
import { keepTrading } from "./keep-trading";

const RETRY_AWAY_MS = 500;
/** A desk opens on a full disk, at some cost, and fails only at its next commit. */
const RETRY_OUTAGE_MS = 5_000;
const RETRY_FAILURE_MS = 10_000;
/** An outage that no desk has met again for this long is over. */
const OUTAGE_LASTS_MS = 3 * RETRY_OUTAGE_MS;

interface Held {
  bell: Bell;
  stop: AbortController;
  done: Promise<void>;
}

/** The desks that this worker writes, by name. One desk's failure stops no other. */
export class HeldDesks {
  private readonly held = new Map<string, Held>();
  private readonly retryAt = new Map<string, number>();
  private readonly metAt = new Map<Outage, number>();

  constructor(
    private readonly db: Database,
    private readonly onRelease: () => void,
  ) {}

  /** Oldest first, without those that are stopping. */
  get names(): string[] {
    return [...this.held].filter(([, { stop }]) => !stop.signal.aborted).map(([name]) => name);
  }

  suffers(outage: Outage): boolean {
    return Date.now() - (this.metAt.get(outage) ?? 0) < OUTAGE_LASTS_MS;
  }

  mayTake(name: string): boolean {
    return !this.held.has(name) && Date.now() >= (this.retryAt.get(name) ?? 0);
  }

  /** All are claimed before any is loaded, which can keep this thread busy for seconds. */
  async take(names: readonly string[]): Promise<void> {
    const claims: Claim[] = [];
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

  private run(claim: Claim): void {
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
    const outage = outageOf(error);
    if (outage) {
      if (!this.suffers(outage)) log("warn", "A desk is waiting", { desk, reason: OUTAGES[outage] });
      this.metAt.set(outage, Date.now());
      this.retryAt.set(desk, Date.now() + (outage === "database-away" ? RETRY_AWAY_MS : RETRY_OUTAGE_MS));
      return;
    }
    tally("desk-restart", desk);
    log("error", "A desk stopped trading, and will try again", { desk, error });
    this.retryAt.set(desk, Date.now() + RETRY_FAILURE_MS);
  }
}
