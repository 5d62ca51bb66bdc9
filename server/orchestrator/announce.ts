import { eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { desks } from "@/db/schema/desks";
import { RequestOpened } from "@/server/governance/approvals/requests";
import { tradeDetailOf } from "@/server/governance/approvals/trade-request";
import { ControlImposed } from "@/server/governance/controls/controls";
import { describeScope } from "@/server/governance/controls/scope";
import type { DeskEvent, PayloadOf } from "@/server/mesh/event";
import type { DeskKey } from "@/server/mesh/event-store";
import { formatId } from "@/server/mesh/ids";
import { type Notice, notify } from "@/server/observability/notices/notify";
import { exchangeTime } from "@/server/trading/market/calendar";
import { RequestClosed } from "@/server/transactions/outcomes";
import type { DeskConfig } from "./config";

const MAX_TITLE = 150;
/** More requests than this in one commit share a notice. */
const MAX_SINGLE = 3;

type Opened = DeskEvent<PayloadOf<typeof RequestOpened>>;

function requestNotice({ desk, seq, classification, payload }: Opened): Notice {
  const notice = { kind: "request.opened", path: `/approvals?request=${formatId(desk, seq)}` };
  if (classification === "restricted")
    return { ...notice, title: `${desk}: a request waits`, text: "It is restricted. Open it in the console." };
  const reasons = payload.topic === "trade" ? tradeDetailOf(payload).reasons.map(({ message }) => message) : [];
  return {
    ...notice,
    title: `${desk}: ${[...payload.title].slice(0, MAX_TITLE).join("")}`,
    text: [`A ${payload.topic} from ${payload.agent} waits for a person.`, ...reasons].join(" "),
  };
}

function requestNotices(desk: string, opened: readonly Opened[]): Notice[] {
  if (opened.length <= MAX_SINGLE) return opened.map(requestNotice);
  const title = `${desk}: ${opened.length} requests wait`;
  return [{ kind: "request.opened", title, text: "Trades among them lapse within 15 minutes.", path: "/approvals" }];
}

export function isNewsworthy(event: DeskEvent): boolean {
  return RequestOpened.is(event) || RequestClosed.is(event) || ControlImposed.is(event);
}

/** Tells people, with the commit itself, of requests that it leaves open and of controls that rules imposed. */
export async function announce(tx: Transaction, desk: DeskKey, events: readonly DeskEvent[]): Promise<void> {
  const closed = new Set(events.filter(RequestClosed.is).map(({ payload }) => payload.request));
  const opened = events.filter(RequestOpened.is).filter(({ seq }) => !closed.has(seq));
  const imposed = events.filter(ControlImposed.is).filter(({ payload }) => payload.rule);
  if (opened.length + imposed.length === 0) return;

  const [row] = await tx.select({ kind: desks.kind, config: desks.config }).from(desks).where(eq(desks.id, desk.id));
  if (row?.kind !== "paper") return;
  const standInUntil = (row.config as DeskConfig).standIn?.until ?? "";
  const isForPeople = ({ time, hypothetical }: DeskEvent): boolean =>
    !hypothetical && exchangeTime(time).date > standInUntil;

  for (const notice of requestNotices(desk.name, opened.filter(isForPeople))) await notify(tx, notice);
  for (const { payload } of imposed.filter(isForPeople)) {
    const title = describeScope({ ...payload, desk: desk.name });
    await notify(tx, { kind: "control.imposed", title, text: payload.rule?.message ?? "", path: "/" });
  }
}
