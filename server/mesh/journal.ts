import { type Admission, type DropReason, EventRefused } from "./admission";
import type { DeskEvent, Draft, EventRef, EventSpec } from "./event";
import { type CheckedDraft, checkDraft, type EventLog, type Moment, type Placement } from "./event-log";
import type { Recorded } from "./event-store";
import { Dropped } from "./events";
import type { DeskState } from "./projection";
import type { Publisher } from "./subscription";

/** The mesh's own voice, for what it drops, refuses or fails to deliver. */
export const MESH = { id: "mesh", space: "risk" } as const;

/** The events of one input. Everything that is published passes through here: limits, deduplication, log, state. */
export class Journal {
  readonly records: Recorded[] = [];
  duplicates = 0;
  private delivered = 0;
  private readonly spent = new Map<string, number>();
  private readonly dropped = new Set<string>();

  constructor(
    private readonly log: EventLog,
    private readonly state: DeskState,
    private readonly admission: Admission,
    readonly moment: Moment,
  ) {}

  get events(): DeskEvent[] {
    return this.records.map(({ event }) => event);
  }

  get hasNews(): boolean {
    return this.delivered < this.records.length;
  }

  /** The events published since the last call. */
  nextRound(): Recorded[] {
    const round = this.records.slice(this.delivered);
    this.delivered = this.records.length;
    return round;
  }

  /** A limit drops the whole answer, since half of one could mean something else. A duplicate is dropped alone. */
  publish(answer: readonly CheckedDraft[], publisher: Publisher, causes: readonly EventRef[], opens?: string): void {
    const first = answer[0];
    if (!first) return;
    const limit = this.limitBrokenBy(answer, publisher);
    if (limit) {
      this.drop(publisher, first.draft.type.name, limit, causes);
      return;
    }
    this.spent.set(publisher.id, (this.spent.get(publisher.id) ?? 0) + answer.length);

    const decision = opens === undefined ? null : this.log.lastSeq + 1;
    let previous: EventRef | undefined;
    for (const checked of answer) {
      const { draft } = checked;
      if (this.isDuplicate(draft)) this.duplicates++;
      else {
        const parents = draft.follows && previous ? [previous] : (draft.causedBy ?? causes);
        previous = this.append(checked, { publisher, parents, handling: causes, decision, subject: opens ?? null });
      }
    }
  }

  /** Strict mode: throws where `publish` would drop anything. */
  assertAdmissible(answer: readonly CheckedDraft[], publisher: Publisher): void {
    const identities = new Set<string>();
    for (const { draft } of answer) {
      const { type, payload } = draft;
      const identity = type.identity && `${type.name} ${type.identity(payload)}`;
      const isRepeat = identity !== undefined && (identities.has(identity) || this.isDuplicate(draft));
      const reason = isRepeat ? "duplicate" : this.limitBrokenBy(answer, publisher);
      if (reason) throw new EventRefused(reason, type.name);
      if (identity) identities.add(identity);
    }
  }

  /** Recorded once for each agent, so that a flood does not become a flood of reports. */
  drop({ id }: Publisher, type: string, reason: Exclude<DropReason, "duplicate">, causes: readonly EventRef[]): void {
    if (this.dropped.has(id)) return;
    this.dropped.add(id);
    this.report(Dropped.draft({ agent: id, type, reason }), causes);
  }

  report(draft: Draft, parents: readonly EventRef[]): void {
    this.append(checkDraft(draft), { publisher: MESH, parents, handling: parents, decision: null, subject: null });
  }

  hasSeen(type: EventSpec, identity: string): boolean {
    return this.admission.hasSeen(this.state.read(this.admission.projection), type, identity, this.moment.time);
  }

  private append(checked: CheckedDraft, placement: Placement): DeskEvent {
    const event = this.log.append(checked, placement, this.moment);
    this.state.apply(event);
    this.records.push({ event, json: checked.json });
    return event;
  }

  private isDuplicate({ type, payload }: Draft): boolean {
    return type.identity !== undefined && this.hasSeen(type, type.identity(payload));
  }

  /** Nothing is exempt from the budget, or a loop could use the exemption to run for ever. */
  private limitBrokenBy(answer: readonly CheckedDraft[], publisher: Publisher): "rate" | "budget" | null {
    const { admission } = this;
    if ((this.spent.get(publisher.id) ?? 0) + answer.length > admission.limits.eventBudget) return "budget";
    if (answer.some(({ draft }) => draft.type.urgent)) return null;
    const isOver = admission.isOverRate(
      this.state.read(admission.projection),
      publisher,
      answer.length,
      this.moment.time,
    );
    return isOver ? "rate" : null;
  }
}
