import { and, desc, inArray, isNull } from "drizzle-orm";
import type { Database } from "@/db/client";
import { controls } from "@/db/schema/controls";
import { incidents } from "@/db/schema/incidents";
import { describeScope } from "@/server/governance/controls/scope";
import type { Classification } from "@/server/mesh/classification";
import { formatId } from "@/server/mesh/ids";
import { desksWithWriter } from "@/server/orchestrator/manage/open-desk";
import { type DeskRecord, openDesks } from "@/server/orchestrator/registry";
import { formatCount } from "@/server/platform/figures";
import { seesAccounts } from "./clearance";

const MAX_INCIDENTS = 5;
/** A desk takes a few seconds to start, when it is new and when the server is. */
const START_GRACE_MS = 20_000;

export interface Concern {
  id: string;
  /** `negative` is something wrong, and `warning` is something waiting. */
  tone: "negative" | "warning";
  title: string;
  detail: string;
  link?: { label: string; href: string };
  incident?: { desk: string; seq: number };
}

export interface Attention {
  concerns: Concern[];
  /** Open paper and live desks, and the totals over them. */
  desks: number;
  halts: number;
  unknownOrders: number;
  incidents: number;
}

function unknownOrders({ summary }: DeskRecord): number {
  return summary?.orders.filter(({ state }) => state === "unknown").length ?? 0;
}

/** One line for them all, as they mostly share a cause. */
function stoppedConcerns(stopped: DeskRecord[]): Concern[] {
  const [first, second] = stopped;
  if (!first) return [];
  return [
    {
      id: "stopped",
      tone: "negative",
      title: second ? `${formatCount(stopped.length, "desk")} are not running` : `${first.name} is not running`,
      detail: `${second ? "They take" : "It takes"} no prices and no answers. The server's log says why.`,
      link: { label: "See the workers", href: "/operations" },
    },
  ];
}

function deskConcerns(desk: DeskRecord): Concern[] {
  const { name, summary, modeRequest } = desk;
  const page = { label: "Open the desk", href: `/desks/${name}` };
  const requests = summary?.openRequests ?? 0;
  const unknown = unknownOrders(desk);
  const found: (Concern | false | null)[] = [
    unknown > 0 && {
      id: `unknown ${name}`,
      tone: "negative",
      title: `${formatCount(unknown, "order")} in an unknown state on ${name}`,
      detail: "The broker has not answered. The desk keeps asking, and sends nothing twice.",
      link: { label: "See the orders", href: `${page.href}?tab=orders` },
    },
    requests > 0 && {
      id: `requests ${name}`,
      tone: "warning",
      title: `${formatCount(requests, "request")} waiting on ${name}`,
      detail: summary?.clock.held
        ? "The desk's clock is held until a trade is answered."
        : "The desk's clock does not wait for an answer.",
      link: { label: "Review", href: "/approvals" },
    },
    modeRequest && {
      id: `mode ${name}`,
      tone: "warning",
      title: `A change to ${modeRequest.mode} mode on ${name}`,
      detail: "It waits for a second person.",
      link: page,
    },
  ];
  return found.filter((concern) => concern !== false && concern !== null);
}

/** What needs a person, over every open paper or live desk, worst first. */
export async function attention(db: Database, clearance: Classification, now: number): Promise<Attention> {
  const open = await openDesks(db);
  const names = new Map(open.map(({ id, name }) => [id, name]));
  const isOpen = and(inArray(incidents.desk, [...names.keys()]), isNull(incidents.closedAt));
  const [writers, inForce, raised, raisedCount] = await Promise.all([
    desksWithWriter(db),
    db.select().from(controls).where(isNull(controls.liftedAt)).orderBy(controls.imposedAt),
    db.select().from(incidents).where(isOpen).orderBy(desc(incidents.raisedAt)).limit(MAX_INCIDENTS),
    db.$count(incidents, isOpen),
  ]);

  const halts = inForce
    .filter(({ desk }) => desk === null || names.has(desk))
    .map(
      (control): Concern => ({
        id: `halt ${control.id}`,
        tone: control.mode === "halt" ? "negative" : "warning",
        title: describeScope({ ...control, desk: names.get(control.desk ?? -1) }),
        detail: (control.by === "rule" && control.reason) || "Resuming takes a reason and a second person.",
      }),
    );
  const troubles = raised.map(({ desk: id, seq, decision, title, detail }): Concern => {
    const desk = names.get(id) ?? "";
    return {
      id: `incident ${formatId(desk, seq)}`,
      tone: "negative",
      title: `${title} on ${desk}`,
      detail: seesAccounts(clearance) ? detail : "Its details need more clearance.",
      link: decision === null ? undefined : { label: "See why", href: `/decisions/${formatId(desk, decision)}` },
      incident: { desk, seq },
    };
  });
  const isStopped = ({ id, createdAt }: DeskRecord): boolean =>
    !writers.has(id) && now - Math.max(performance.timeOrigin, createdAt.getTime()) > START_GRACE_MS;

  const concerns = [...halts, ...troubles, ...stoppedConcerns(open.filter(isStopped)), ...open.flatMap(deskConcerns)];
  return {
    concerns: concerns.sort((a, b) => Number(a.tone === "warning") - Number(b.tone === "warning")),
    desks: open.length,
    halts: halts.length,
    unknownOrders: open.reduce((total, desk) => total + unknownOrders(desk), 0),
    incidents: raisedCount,
  };
}
