import { ControlImposed } from "@/server/governance/controls/controls";
import { GateChecked } from "@/server/governance/gates/events";
import type { Gate } from "@/server/governance/gates/gate";
import { chain, type DeskEvent, type Draft, type EventRef, type PayloadOf } from "@/server/mesh/event";
import { formatId } from "@/server/mesh/ids";
import { MarketOpened, Quoted } from "@/server/trading/market/events";
import { Decimal } from "@/server/trading/money";
import { Withdrawn } from "@/server/trading/orders/events";
import { DecisionClosed } from "@/server/transactions/decisions";
import { ApprovalRequest, Question, RequestClosed } from "@/server/transactions/outcomes";
import { SagaStarted } from "@/server/transactions/saga/events";
import { type Agent, type Context, on } from "@/server/workspace/agent";
import { Quarantined } from "./quarantine";
import {
  APPROVE,
  DeadlinePassed,
  type OpenRequest,
  openRequests,
  PersonAnswered,
  pressingQuestions,
  REJECT,
  type RequestAnswer,
  RequestOpened,
  requests,
  StandInAnswered,
  waitingTrades,
} from "./requests";
import { STAND_IN } from "./stand-in";
import { APPROVAL_LIFE_MS, afterTradeRequest, type Ending, lapseOf, recheck } from "./trade-request";

const MAX_OPEN_PER_AGENT = 20;

function close(
  request: OpenRequest,
  ending: Ending,
  causes: readonly EventRef[],
  context: Context,
  record?: Draft,
): Draft[] {
  const { topic, ref, answers } = request;
  const by =
    ending.state === "expired"
      ? []
      : answers.filter(({ choice }) => ending.state !== "rejected" || choice === REJECT).map((answer) => answer.by);
  const [first, ...rest] = [
    ...(record ? [record] : []),
    RequestClosed.draft({ request: ref.seq, topic, by, ...ending }),
    ...(topic === "trade" ? afterTradeRequest(request, ending, context) : []),
  ];
  return first ? chain({ ...first, causedBy: causes }, ...rest) : [];
}

function lapseAt(trigger: DeskEvent, request: OpenRequest, context: Context): Ending | null {
  if (request.topic === "trade") return lapseOf(request, trigger.recordedAt, context);
  if (request.expiresAt === null) return null;
  const isOver = MarketOpened.is(trigger) || trigger.recordedAt >= request.expiresAt;
  return isOver ? { state: "expired", note: "Nobody answered in time." } : null;
}

function closeLapsed(trigger: DeskEvent, context: Context): Draft[] {
  return [...waitingTrades(context.state), ...pressingQuestions(context.state)].flatMap((request) => {
    const lapse = lapseAt(trigger, request, context);
    return lapse ? close(request, lapse, [request.ref, trigger], context) : [];
  });
}

function voidQuarantined(quarantine: DeskEvent<PayloadOf<typeof Quarantined>>, context: Context): Draft[] {
  const { event, voids } = quarantine.payload;
  const note = `It rested on ${formatId(context.desk, event)}, which was quarantined.`;
  return waitingTrades(context.state)
    .filter(({ ref }) => voids.includes(ref.seq))
    .flatMap((request) => close(request, { state: "voided", note }, [request.ref, quarantine], context));
}

function onAnswer(answer: DeskEvent<RequestAnswer>, gate: Gate, context: Context): Draft[] {
  const request = context.state.read(requests)[answer.payload.request];
  if (!request) return [];
  const { topic, answers, approvers } = request;
  const { choice, by, selfApproved } = answer.payload;
  const end = (ending: Ending, record?: Draft): Draft[] =>
    close(
      request,
      ending,
      answers.map(({ ref }) => ref),
      context,
      record,
    );

  const lapse = lapseAt(answer, request, context);
  if (lapse) return end(lapse);
  if (topic === "question") return end({ state: "answered", note: choice });
  if (choice === REJECT)
    return end({ state: "rejected", note: by === STAND_IN ? "The stand-in rejects every escalation." : undefined });
  if (answers.length < approvers && !selfApproved && by !== STAND_IN) return [];
  if (topic !== "trade") return end({ state: "approved" });

  const amounts = answers.flatMap(({ amount }) => amount ?? []);
  const { record, ending } = recheck(
    request,
    amounts.length > 0 ? Decimal.min(...amounts).toString() : undefined,
    gate,
    context,
  );
  return end(ending, record);
}

/** The handler of questions and approval requests. It keeps the queue, and never approves anything itself. */
export function clerk(gate: Gate): Agent {
  return {
    id: "clerk",
    role: "Keeps the queue of what waits for people, and lets a trade lapse when the market moves on",
    space: "risk",
    clearance: "restricted",
    ratePerMinute: Infinity,
    publishes: [RequestOpened, RequestClosed, GateChecked, SagaStarted, Withdrawn, DecisionClosed],
    subscriptions: [
      on(Question, ({ source: agent, recordedAt, payload: { question: title, options, lapses } }) => {
        const expiresAt = lapses ? recordedAt + APPROVAL_LIFE_MS : null;
        return RequestOpened.draft({ topic: "question", agent, title, options, approvers: 1, expiresAt, detail: null });
      }),
      on(ApprovalRequest, ({ payload, recordedAt }) => {
        const expiresAt = payload.topic === "trade" ? recordedAt + APPROVAL_LIFE_MS : null;
        return RequestOpened.draft({ ...payload, options: [APPROVE, REJECT], expiresAt });
      }),
      on(RequestOpened, (opened, context) => {
        const { agent, topic } = opened.payload;
        const request = context.state.read(requests)[opened.seq];
        const ahead = openRequests(context.state).filter(
          (other) => other.agent === agent && other.ref.seq < opened.seq,
        );
        // A saga's escalation is never turned away, since the saga could not go on.
        if (!request || topic === "saga" || ahead.length < MAX_OPEN_PER_AGENT) return [];
        return close(
          request,
          { state: "voided", note: `${agent} already has ${MAX_OPEN_PER_AGENT} open requests.` },
          [opened],
          context,
        );
      }),
      on(PersonAnswered, (answer, context) => onAnswer(answer, gate, context)),
      on(StandInAnswered, (answer, context) => onAnswer(answer, gate, context)),
      on(Quarantined, voidQuarantined),
      on(DeadlinePassed, closeLapsed),
      on(MarketOpened, closeLapsed),
      on(Quoted, closeLapsed),
      on(ControlImposed, closeLapsed),
    ],
  };
}
