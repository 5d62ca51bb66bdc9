import { type Classification, clears } from "@/server/mesh/classification";
import type { DeskEvent, EventType } from "@/server/mesh/event";
import { deepFreeze } from "@/server/platform/freeze";

export interface Entry<Payload = unknown> {
  readonly version: number;
  /** The `seq` of the version before, which stays in the log. */
  readonly supersedes: number | null;
  readonly event: DeskEvent<Payload>;
}

/** The newest version of each entry, by event type, then subject, then author. */
export type Board = Record<string, Record<string, Record<string, Entry>>>;

export function post(board: Board, event: DeskEvent): void {
  board[event.type] ??= {};
  const subjects = board[event.type] as Board[string];
  const subject = event.subject ?? "";
  subjects[subject] ??= {};
  const authors = subjects[subject];
  const before = authors[event.source];
  authors[event.source] = Object.freeze({
    version: (before?.version ?? 0) + 1,
    supersedes: before?.event.seq ?? null,
    event,
  });
}

/** One space's blackboard, as one agent is cleared to see it. */
export class Blackboard {
  constructor(
    private readonly board: Board,
    private readonly clearance: Classification,
  ) {}

  /** Each author's newest entry on a subject. */
  entries<Payload>(type: EventType<Payload>, subject: string | null): Entry<Payload>[] {
    const authors = this.board[type.name]?.[subject ?? ""] ?? {};
    return Object.values(authors)
      .filter(({ event }) => clears(this.clearance, event.classification))
      .map((entry) => deepFreeze(entry as Entry<Payload>)); // Entries restored from a snapshot are not frozen yet.
  }

  /** What has been posted within the same decision as `beside`. */
  read<Payload>(type: EventType<Payload>, beside: DeskEvent): DeskEvent<Payload>[] {
    return this.entries(type, beside.subject)
      .map(({ event }) => event)
      .filter((event) => event.decision === beside.decision);
  }
}
