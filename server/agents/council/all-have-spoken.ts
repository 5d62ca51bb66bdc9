import type { DeskEvent } from "@/server/mesh/event";
import { decisionOf } from "@/server/transactions/decisions";
import type { Context } from "@/server/workspace/agent";

/** False while a model has yet to answer in this decision, and once a model's failure has closed it. */
export function allHaveSpoken(event: DeskEvent, { awaited, state }: Context): boolean {
  return awaited(event.decision).length === 0 && decisionOf(event, state) !== undefined;
}
