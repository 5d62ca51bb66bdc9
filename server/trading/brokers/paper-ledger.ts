import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { paperOrders } from "@/db/schema/paper-orders";
import type { PaperLedger } from "./paper";

export function paperLedger(db: Database, desk: number): PaperLedger {
  return {
    async add(order) {
      const { count } = await db
        .insert(paperOrders)
        .values({ ...order, desk })
        .onConflictDoNothing();
      return count > 0;
    },
    async find(clientId) {
      const [order] = await db.select().from(paperOrders).where(eq(paperOrders.clientId, clientId));
      return order;
    },
    placedOn: (date) =>
      db
        .select()
        .from(paperOrders)
        .where(and(eq(paperOrders.desk, desk), eq(paperOrders.date, date)))
        .orderBy(paperOrders.arrival),
    async markCancelled(clientId) {
      await db.update(paperOrders).set({ cancelled: true }).where(eq(paperOrders.clientId, clientId));
    },
  };
}
