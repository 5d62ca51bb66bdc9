import { z } from "zod";
import type { Database } from "@/db/client";
import { reason } from "@/server/api/inputs";
import type { Person } from "@/server/auth/people";
import { maySelfApprove } from "@/server/auth/self-approval";
import { APPROVE, REJECT } from "@/server/governance/approvals/requests";
import { seal } from "@/server/observability/keys/seal";
import type { Command, CommandResult } from "@/server/orchestrator/commands";
import { enqueue, resultOf, withdraw } from "@/server/orchestrator/inbox";
import { CountersignError, isCountersignError } from "@/server/platform/errors";
import { answersTo, type RequestRow, requestWithId } from "./rows";

const PATIENCE_MS = 8_000;
const MAX_BULK = 100;

const shownRequest = z.object({ id: z.string().max(80), hash: z.string().max(64) });

export const answerInput = shownRequest.extend({
  choice: z.string().max(80),
  quantity: z
    .string()
    .regex(/^[1-9]\d{0,14}$/, "A reduced quantity is a whole number of shares.")
    .optional(),
  reason: reason.optional(),
});

export type AnswerInput = z.infer<typeof answerInput>;

export const bulkRejectInput = z.object({
  requests: z.array(shownRequest).min(1).max(MAX_BULK, `Reject up to ${MAX_BULK} requests at a time.`),
  reason: reason.min(1, "Say why you reject these."),
});

/** Why an answer came too late: who got there first, or what ended the request. */
async function howItEnded(db: Database, person: Person, request: RequestRow): Promise<CountersignError> {
  const { state, note } = request;
  if (state === "expired") return new CountersignError("conflict", `This request has expired. ${note}`);
  if (state === "voided") return new CountersignError("conflict", `This request is void. ${note}`);
  const names = (await answersTo(db, [request]))(request)
    .filter(({ choice }) => state !== "rejected" || choice === REJECT)
    .map(({ person: by }) => (by ? (by.id === person.id ? "you" : by.name) : "the stand-in"));
  return new CountersignError("conflict", `This was already ${state} by ${names.join(" and ")}.`);
}

/** An answer that the desk does not take in at once is withdrawn, so that it cannot count later, unnoticed. */
async function deliver(
  db: Database,
  request: RequestRow,
  command: Command,
  patienceMs: number,
): Promise<CommandResult> {
  const id = await db.transaction((tx) => enqueue(tx, { id: request.deskId, name: request.desk }, command));
  const message = `The desk ${request.desk} is not taking answers, so yours does not count. Answer again once it runs.`;
  return (await resultOf(db, id, patienceMs)) ?? withdraw(db, id, message);
}

/** Returns the request's state after the answer: still `open` if it needs another approver. Throws if it did not count. */
export async function answer(
  db: Database,
  person: Person,
  { id, hash, choice, quantity, reason: words }: AnswerInput,
  patienceMs = PATIENCE_MS,
): Promise<RequestRow["state"]> {
  const before = await requestWithId(db, person, id);
  if (before.state !== "open") throw await howItEnded(db, person, before);
  if (!before.answerable) throw new CountersignError("conflict", `The desk ${before.desk} no longer takes answers.`);
  if (choice === REJECT && before.topic !== "question" && !words)
    throw new CountersignError("invalid", "Say why you reject this.");

  const command: Command = {
    do: "answer",
    request: before.seq,
    shown: hash,
    by: person.id,
    choice,
    amount: quantity,
    reason: words ? seal(person.id, words) : undefined,
    selfApproved: choice === APPROVE && (await maySelfApprove(db)),
    takeBy: Date.now() + patienceMs,
  };
  const result = await deliver(db, before, command, patienceMs);
  const after = await requestWithId(db, person, id);
  const counted = result.ok && after.state !== "expired" && after.state !== "voided";
  if (counted) return after.state;
  if (!result.ok && after.state === "open") throw new CountersignError(result.code, result.message);
  throw await howItEnded(db, person, after);
}

/** Each is rejected by itself, so that one which has ended meanwhile stops no other. There is no such thing for approving. */
export async function rejectMany(
  db: Database,
  person: Person,
  { requests, reason: words }: z.infer<typeof bulkRejectInput>,
): Promise<{ rejected: number; refusals: string[] }> {
  const outcomes = await Promise.all(
    requests.map((request) =>
      answer(db, person, { ...request, choice: REJECT, reason: words }).then(
        () => [],
        (error: unknown) => (isCountersignError(error) ? [`${request.id}: ${error.message}`] : Promise.reject(error)),
      ),
    ),
  );
  const refusals = outcomes.flat();
  return { rejected: requests.length - refusals.length, refusals };
}
