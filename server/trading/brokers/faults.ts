import { z } from "zod";
import { parseId } from "@/server/mesh/ids";
import { chance } from "@/server/platform/chance";
import type { Day } from "@/server/trading/market/rows";
import type { Broker, BrokerReport, Reply } from "./broker";

const rate = z.number().min(0).max(1).default(0);

/** How often the paper broker misbehaves in each way. */
export const faultsSchema = z.strictObject({
  /** It refuses the order. */
  reject: rate,
  /** It takes the order in silence, and acknowledges it only after the fill. */
  delay: rate,
  /** An order, an answer or a report is lost on the way. */
  drop: rate,
  /** It says everything twice. */
  repeat: rate,
});

export type Faults = z.infer<typeof faultsSchema>;

/** Each fault is drawn from the seed, the order and the day, so a restart meets the very same ones. */
export function withFaults(broker: Broker, faults: Faults, seed: number, today: () => Day): Broker {
  const strikes = (fault: keyof Faults, clientId: string, occasion = ""): boolean =>
    faults[fault] > 0 && chance(seed, fault, parseId(clientId)?.seq ?? 0, occasion) < faults[fault];

  const rejection = (clientId: string): BrokerReport[] | null =>
    strikes("reject", clientId)
      ? [{ clientId, status: "rejected", fills: [], reason: "The paper broker is set to reject orders" }]
      : null;

  function garble(clientId: string, occasion: string, reply: Reply): Reply {
    if (strikes("drop", clientId, `${occasion} ${today()}`)) return [];
    if (reply === "missing") return reply;
    if (strikes("delay", clientId) && reply.every(({ status }) => status === "working")) return [];
    return strikes("repeat", clientId) ? [...reply, ...reply] : reply;
  }

  return {
    async place(order) {
      const { clientId } = order;
      if (strikes("drop", clientId, "on the way there")) return [];
      return garble(clientId, "place", rejection(clientId) ?? (await broker.place(order)));
    },
    lookup: async (clientId) => garble(clientId, "lookup", rejection(clientId) ?? (await broker.lookup(clientId))),
    cancel: async (clientId) => garble(clientId, "cancel", rejection(clientId) ?? (await broker.cancel(clientId))),
    async reports() {
      return (await broker.reports()).flatMap((report) => {
        const { clientId } = report;
        const lateAcknowledgement: BrokerReport[] = strikes("delay", clientId)
          ? [{ clientId, status: "working", fills: [] }]
          : [];
        return garble(clientId, "report", [report, ...lateAcknowledgement]) as BrokerReport[];
      });
    },
  };
}
