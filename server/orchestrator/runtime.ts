import { Admission, DEFAULT_MESH_LIMITS, type MeshLimits } from "@/server/mesh/admission";
import type { DeskEvent, Draft, EventRef, EventSpec } from "@/server/mesh/event";
import { type CheckedDraft, checkDraft, EventLog } from "@/server/mesh/event-log";
import type { Recorded } from "@/server/mesh/event-store";
import { type Attempt, DeadLettered, Dropped, MAX_ATTEMPTS } from "@/server/mesh/events";
import type { Input } from "@/server/mesh/input";
import { Journal, MESH } from "@/server/mesh/journal";
import { type FilterCounts, noFilterCounts } from "@/server/mesh/mesh";
import type { Delivery } from "@/server/mesh/outbox";
import { DeskState, type Projection, type Snapshot, type StateReader } from "@/server/mesh/projection";
import { messageOf } from "@/server/platform/errors";
import type { Agent, Answer, Context, Events } from "@/server/workspace/agent";
import { Blackboard } from "@/server/workspace/blackboard";
import { Gatherings } from "@/server/workspace/gatherings";
import { type Contracts, CrossingRefused } from "@/server/workspace/space";
import { type AgentRoute, Workspace } from "@/server/workspace/workspace";
import { Latency } from "./latency";

const MAX_QUIET_ROUNDS = 10;

export const meshAgent: Agent = {
  ...MESH,
  role: "Records what could not be delivered",
  clearance: "restricted",
  publishes: [DeadLettered, Dropped, CrossingRefused],
  subscriptions: [],
};

export interface Blueprint {
  agents: readonly Agent[];
  projections: readonly Projection<unknown>[];
  contracts: Contracts;
  limits?: Partial<MeshLimits>;
  /** What agents with no subscriptions file once a replayed day's decisions are made. */
  afterClose?(state: StateReader): Input[];
  /** Every input takes the wall time, so that a price goes stale whether or not its feed moves. */
  onWallClock?: boolean;
}

export interface Saved {
  seq: number;
  time: number;
  state: Snapshot;
}

export type MeshCounts = FilterCounts & { duplicates: number };

/** All that one input led to. */
export interface Turn {
  records: Recorded[];
  /** For subscribers outside the process, once this is committed. */
  deliveries: Delivery[];
}

export function draftsOf(answer: Answer): Draft[] {
  return answer === undefined ? [] : Array.isArray(answer) ? answer : [answer];
}

/**
 * Delivers events to the agents whose subscriptions match until nothing new appears.
 * It never chooses who acts, and does no I/O.
 */
export class Runtime {
  readonly state: DeskState;
  readonly workspace: Workspace;
  readonly types: ReadonlyMap<string, EventSpec>;
  readonly counts: MeshCounts = { ...noFilterCounts(), duplicates: 0 };
  /** Slow deliveries whose answers have not been taken in, in the log's order. */
  readonly slowWork = new Set<Delivery>();
  readonly latency = new Latency();
  private readonly log: EventLog;
  private readonly admission: Admission;
  private readonly watchers: Agent[];
  private readonly onWallClock: boolean;
  /** These two belong to the input in hand, or the last one. */
  private journal: Journal;
  private deliveries: Delivery[] = [];

  constructor(
    readonly desk: string,
    { agents, projections, contracts, limits, onWallClock = false }: Blueprint,
    private readonly wallClock: () => number,
    saved: Saved = { seq: 0, time: 0, state: {} },
  ) {
    this.types = new Map([meshAgent, ...agents].flatMap(({ publishes }) => publishes.map((type) => [type.name, type])));
    this.admission = new Admission(this.types, { ...DEFAULT_MESH_LIMITS, ...limits });
    this.workspace = new Workspace(contracts, agents, this.types, this.counts);
    this.state = new DeskState([this.admission.projection, this.workspace.boards, ...projections], saved.state);
    this.watchers = agents.filter(({ whenQuiet }) => whenQuiet);
    this.onWallClock = onWallClock;
    this.log = new EventLog(desk, saved.seq);
    this.journal = this.journalAt(saved.time);
  }

  /** The desk's clock. */
  get time(): number {
    return this.journal.moment.time;
  }

  get saved(): Saved {
    return { seq: this.log.lastSeq, time: this.time, state: this.state.snapshot };
  }

  /** Folds in an event from the log. No agent hears of it, since their answers are in the log too. */
  replay(event: DeskEvent): void {
    this.state.apply(event);
    this.log.lastSeq = event.seq;
    this.journal.moment.time = event.time;
  }

  /** `again` is a dead letter's delivery, which is made once more after the input's own events. */
  take(input: Input, again?: { route: AgentRoute; events: Events }): Turn {
    const checked = input.drafts.map(checkDraft);
    const time = this.onWallClock && (checked.length > 0 || again) ? this.wallClock() : input.time;
    const journal = this.journalAt(Math.max(this.time, time ?? 0));
    if (input.strict) journal.assertAdmissible(checked, input.publisher);
    this.journal = journal;
    this.deliveries = [];

    journal.publish(checked, input.publisher, input.causedBy ?? [], input.opens);
    if (again) this.deliver(again.route, again.events, [...again.events, ...journal.events]);
    this.drain();
    for (let round = 0; round < MAX_QUIET_ROUNDS && this.askWatchers(); round++) this.drain();
    this.counts.duplicates += journal.duplicates;
    return { records: journal.records, deliveries: this.deliveries };
  }

  contextFor({ space, clearance }: Agent): Context {
    const board = new Blackboard(this.state.read(this.workspace.boards)[space], clearance);
    return { desk: this.desk, board, state: this.state, time: this.time, hasSeen: this.hasSeen, awaited: this.awaited };
  }

  private readonly hasSeen = (type: EventSpec, identity: string): boolean => this.journal.hasSeen(type, identity);

  private readonly awaited = (decision: number | null): string[] =>
    [...this.slowWork].filter(({ event }) => event.decision === decision).map(({ agent }) => agent);

  private journalAt(time: number): Journal {
    return new Journal(this.log, this.state, this.admission, { time, recordedAt: this.wallClock() });
  }

  private drain(): void {
    const { journal } = this;
    for (let depth = 1; journal.hasNews; depth++) {
      const gathered = new Gatherings();
      for (const { event } of journal.nextRound()) {
        const { routes, refusals } = this.workspace.route(event);
        for (const refusal of refusals) journal.report(refusal, [event]);
        for (const route of routes) {
          if (depth > this.admission.limits.maxDepth) journal.drop(route.agent, event.type, "depth", [event]);
          else if (route.subscription.mode === "together") gathered.add(route, event);
          else this.deliver(route, [event]);
        }
      }
      for (const { route, events } of gathered.inOrder) this.deliver(route, events);
    }
  }

  private deliver(
    { agent, subscription, index }: AgentRoute,
    events: Events,
    causes: readonly EventRef[] = events,
  ): void {
    if (subscription.mode === "remote") {
      for (const event of events.filter(({ hypothetical }) => !hypothetical)) {
        const delivery = { event, agent: agent.id, subscription: index, attempts: [], recovered: false };
        this.deliveries.push(delivery);
        if (subscription.slow) this.slowWork.add(delivery);
      }
      return;
    }
    const attempts: Attempt[] = [];
    let answer: CheckedDraft[] | undefined;
    const answered = this.latency.start(agent.id);
    while (!answer && attempts.length < MAX_ATTEMPTS) {
      try {
        for (const event of events) subscription.filter.where?.(event);
        answer = checkAnswer(agent, subscription.handle(events, this.contextFor(agent)));
      } catch (error) {
        attempts.push({ at: this.journal.moment.recordedAt, error: messageOf(error) });
      }
    }
    answered();
    if (answer) this.journal.publish(answer, agent, causes);
    // The mesh's own reports cannot be dead letters, or a failing listener would never let them end.
    else if (events[0].source !== MESH.id) {
      this.journal.report(DeadLettered.draft({ agent: agent.id, subscription: index, attempts }), events);
    }
  }

  private askWatchers(): boolean {
    const { events } = this.journal;
    return this.watchers.some((agent) => {
      this.journal.publish(checkAnswer(agent, agent.whenQuiet?.(events, this.contextFor(agent))), agent, []);
      return this.journal.hasNews;
    });
  }
}

/** Checks all of an answer before any of it is published. */
function checkAnswer({ id, publishes }: Agent, answer: Answer): CheckedDraft[] {
  return draftsOf(answer).map((draft) => {
    if (!publishes.some(({ name }) => name === draft.type.name))
      throw new Error(`${id} may not publish ${draft.type.name}`);
    return checkDraft(draft);
  });
}
