import { and, eq, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { paperOrders } from "@/db/schema/paper-orders";
import type { PaperLedger } from "./paper";

export function paperLedger(db: Database, desk: number): PaperLedger {
  const ofDay = db
    .select()
    .from(paperOrders)
    .where(and(eq(paperOrders.desk, desk), eq(paperOrders.date, sql.placeholder("date"))))
    .orderBy(paperOrders.arrival)
    .prepare("paper-orders-of-day");
  return {
    async add(order) {
      const { count } = await db
        .insert(paperOrders)
        .values({ ...order, desk })
        .onConflictDoNothing()
        .prepare("add-paper-order")
        .execute();
      return count > 0;
    },
    async find(clientId) {
      const [order] = await db.select().from(paperOrders).where(eq(paperOrders.clientId, clientId));
      return order;
    },
    placedOn: (date) => ofDay.execute({ date }),
    async markCancelled(clientId) {
      await db.update(paperOrders).set({ cancelled: true }).where(eq(paperOrders.clientId, clientId));
    },
  };
}
