import {
  Admission,
  DEFAULT_MESH_LIMITS,
  type DropReason,
  EventRefused,
  type MeshLimits,
} from "@/server/mesh/admission";
import type { DeskEvent, Draft, EventRef, EventSpec } from "@/server/mesh/event";
import { type CheckedDraft, checkDraft, EventLog, type Placement } from "@/server/mesh/event-log";
import type { Recorded } from "@/server/mesh/event-store";
import { type Attempt, DeadLettered, Dropped, MAX_ATTEMPTS } from "@/server/mesh/events";
import type { Input } from "@/server/mesh/input";
import { type FilterCounts, noFilterCounts } from "@/server/mesh/mesh";
import type { Delivery } from "@/server/mesh/outbox";
import { DeskState, type Projection, type Snapshot } from "@/server/mesh/projection";
import type { Publisher } from "@/server/mesh/subscription";
import { messageOf } from "@/server/platform/errors";
import type { Agent, Answer, Context, Events } from "@/server/workspace/agent";
import { Blackboard } from "@/server/workspace/blackboard";
import { type Contracts, CrossingRefused } from "@/server/workspace/space";
import { type AgentRoute, Workspace } from "@/server/workspace/workspace";

const MAX_QUIET_ROUNDS = 10;

/** The runtime's own voice, for what it drops, refuses or fails to deliver. */
export const meshAgent: Agent = {
  id: "mesh",
  role: "Records what could not be delivered",
  space: "risk",
  clearance: "restricted",
  publishes: [DeadLettered, Dropped, CrossingRefused],
  subscriptions: [],
};

export interface Blueprint {
  agents: readonly Agent[];
  projections: readonly Projection<unknown>[];
  contracts: Contracts;
  limits?: Partial<MeshLimits>;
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

/** Delivers events to the agents whose subscriptions match until nothing new appears. It never chooses who acts, and does no I/O. */
export class Runtime {
  readonly state: DeskState;
  readonly workspace: Workspace;
  readonly types: ReadonlyMap<string, EventSpec>;
  readonly counts: MeshCounts = { ...noFilterCounts(), duplicates: 0 };
  /** The desk's clock. */
  time: number;
  private readonly log: EventLog;
  private readonly admission: Admission;
  private readonly watchers: Agent[];

  // The input in hand.
  private turn: Turn = { records: [], deliveries: [] };
  private undelivered: DeskEvent[] = [];
  private readonly spent = new Map<string, number>();
  private readonly muted = new Set<string>();
  private recordedAt = 0;

  constructor(
    readonly desk: string,
    { agents, projections, contracts, limits }: Blueprint,
    private readonly wallClock: () => number,
    saved: Saved = { seq: 0, time: 0, state: {} },
  ) {
    this.types = new Map([meshAgent, ...agents].flatMap(({ publishes }) => publishes.map((type) => [type.name, type])));
    this.admission = new Admission(this.types, { ...DEFAULT_MESH_LIMITS, ...limits });
    this.workspace = new Workspace(contracts, agents, this.types, this.counts);
    this.state = new DeskState([this.admission.projection, this.workspace.boards, ...projections], saved.state);
    this.watchers = agents.filter(({ whenQuiet }) => whenQuiet);
    this.log = new EventLog(desk, saved.seq);
    this.time = saved.time;
  }

  get saved(): Saved {
    return { seq: this.log.lastSeq, time: this.time, state: this.state.snapshot };
  }

  /** Folds in an event from the log. No agent hears of it, since their answers are in the log too. */
  replay(event: DeskEvent): void {
    this.state.apply(event);
    this.log.lastSeq = event.seq;
    this.time = event.time;
  }

  /** `again` is a dead letter's delivery, which is made once more after the input's own events. */
  take(input: Input, again?: { route: AgentRoute; events: Events }): Turn {
    const checked = input.drafts.map(checkDraft);
    const time = Math.max(this.time, input.time ?? 0);
    this.spent.clear();
    this.muted.clear();
    if (input.strict) this.assertAdmissible(checked, input.publisher, time);
    this.time = time;
    this.recordedAt = this.wallClock();
    this.turn = { records: [], deliveries: [] };

    this.publish(checked, input.publisher, input.causedBy ?? [], input.opens);
    if (again)
      this.deliver(
        again.route,
        again.events,
        this.turn.records.map(({ event }) => event),
      );
    this.drain();
    for (let round = 0; round < MAX_QUIET_ROUNDS && this.askWatchers(); round++) this.drain();
    return this.turn;
  }

  contextFor({ space, clearance }: Agent): Context {
    const board = new Blackboard(this.state.read(this.workspace.boards)[space], clearance);
    return { desk: this.desk, board, state: this.state, time: this.time, hasSeen: this.hasSeen };
  }

  private readonly hasSeen = (type: EventSpec, identity: string, time = this.time): boolean =>
    this.admission.hasSeen(this.state.read(this.admission.projection), type, identity, time);

  private drain(): void {
    for (let depth = 1; this.undelivered.length > 0; depth++) {
      const round = this.undelivered;
      this.undelivered = [];
      const gathered = new Map<string, { route: AgentRoute; events: [DeskEvent, ...DeskEvent[]] }>();
      for (const event of round) {
        const { routes, refusals } = this.workspace.route(event);
        for (const refusal of refusals) this.report(refusal, [event]);
        for (const route of routes) {
          if (depth > this.admission.limits.maxDepth) this.drop(route.agent, event.type, "depth", [event]);
          else if (route.subscription.mode !== "together") this.deliver(route, [event]);
          else {
            const key = `${route.agent.id} ${route.index} ${event.decision} ${event.hypothetical}`;
            if (!gathered.get(key)?.events.push(event)) gathered.set(key, { route, events: [event] });
          }
        }
      }
      for (const { route, events } of gathered.values()) this.deliver(route, events);
    }
  }

  private deliver(
    { agent, subscription, index }: AgentRoute,
    events: Events,
    alsoCausedBy: readonly EventRef[] = [],
  ): void {
    if (subscription.mode === "remote") {
      for (const event of events) {
        if (!event.hypothetical)
          this.turn.deliveries.push({ event, agent: agent.id, subscription: index, attempts: [], recovered: false });
      }
      return;
    }
    const attempts = this.attempt(agent, alsoCausedBy.length > 0 ? [...events, ...alsoCausedBy] : events, (context) => {
      for (const event of events) subscription.filter.where?.(event);
      return subscription.handle(events, context);
    });
    // The mesh's own reports cannot be dead letters, or a failing listener would never let them end.
    if (attempts && events[0].source !== meshAgent.id) {
      this.report(DeadLettered.draft({ agent: agent.id, subscription: index, attempts }), events);
    }
  }

  private askWatchers(): boolean {
    const events = this.turn.records.map(({ event }) => event);
    for (const agent of this.watchers) {
      this.publish(this.check(agent, agent.whenQuiet?.(events, this.contextFor(agent))), agent, []);
      if (this.undelivered.length > 0) return true;
    }
    return false;
  }

  /** Publishes an agent's answer whole or not at all. Returns the attempts if all of them failed. */
  private attempt(agent: Agent, causes: readonly EventRef[], ask: (context: Context) => Answer): Attempt[] | null {
    const attempts: Attempt[] = [];
    while (attempts.length < MAX_ATTEMPTS) {
      let checked: CheckedDraft[];
      try {
        checked = this.check(agent, ask(this.contextFor(agent)));
      } catch (error) {
        attempts.push({ at: this.recordedAt, error: messageOf(error) });
        continue;
      }
      this.publish(checked, agent, causes);
      return null;
    }
    return attempts;
  }

  private check(agent: Agent, answer: Answer): CheckedDraft[] {
    return draftsOf(answer).map((draft) => {
      if (!agent.publishes.some(({ name }) => name === draft.type.name))
        throw new Error(`${agent.id} may not publish ${draft.type.name}`);
      return checkDraft(draft);
    });
  }

  private publish(
    checked: readonly CheckedDraft[],
    publisher: Publisher,
    causes: readonly EventRef[],
    opens?: string,
  ): void {
    const first = checked[0];
    if (!first) return;
    const limit = this.limitBrokenBy(checked, publisher, this.time);
    if (limit) {
      this.drop(publisher, first.draft.type.name, limit, causes);
      return;
    }
    this.spent.set(publisher.id, (this.spent.get(publisher.id) ?? 0) + checked.length);

    const decision = opens === undefined ? null : this.log.lastSeq + 1;
    let previous: EventRef | undefined;
    for (const item of checked) {
      const { draft } = item;
      if (this.isDuplicate(draft, this.time)) this.counts.duplicates++;
      else {
        const parents = draft.follows && previous ? [previous] : (draft.causedBy ?? causes);
        previous = this.append(item, { publisher, parents, handling: causes, decision, subject: opens ?? null });
      }
    }
  }

  private append(item: CheckedDraft, place: Omit<Placement, "time" | "recordedAt">): DeskEvent {
    const event = this.log.append(item, { ...place, time: this.time, recordedAt: this.recordedAt });
    this.state.apply(event);
    this.turn.records.push({ event, json: item.json });
    this.undelivered.push(event);
    return event;
  }

  private isDuplicate({ type, payload }: Draft, time: number): boolean {
    return type.identity !== undefined && this.hasSeen(type, type.identity(payload), time);
  }

  private limitBrokenBy(
    checked: readonly CheckedDraft[],
    publisher: Publisher,
    time: number,
  ): "rate" | "budget" | null {
    if (publisher.ratePerMinute === Infinity || checked.some(({ draft }) => draft.type.urgent)) return null;
    if ((this.spent.get(publisher.id) ?? 0) + checked.length > this.admission.limits.eventBudget) return "budget";
    return this.admission.isOverRate(this.state.read(this.admission.projection), publisher, checked.length, time)
      ? "rate"
      : null;
  }

  private assertAdmissible(checked: readonly CheckedDraft[], publisher: Publisher, time: number): void {
    for (const { draft } of checked) {
      const reason = this.isDuplicate(draft, time) ? "duplicate" : this.limitBrokenBy(checked, publisher, time);
      if (reason) throw new EventRefused(reason, draft.type.name);
    }
  }

  /** Recorded once for each agent and input, so that a flood does not become a flood of reports. */
  private drop(
    { id }: Publisher,
    type: string,
    reason: Exclude<DropReason, "duplicate">,
    causes: readonly EventRef[],
  ): void {
    if (this.muted.has(id)) return;
    this.muted.add(id);
    this.report(Dropped.draft({ agent: id, type, reason }), causes);
  }

  private report(draft: Draft, parents: readonly EventRef[]): void {
    this.append(checkDraft(draft), { publisher: meshAgent, parents, handling: parents, decision: null, subject: null });
  }
}
