import { and, eq, isNull } from "drizzle-orm";
import type { Database } from "@/db/client";
import { paperVenueOrders as orders } from "@/db/schema/paper-orders";
import type { Hours } from "@/server/trading/live/hours";
import type { LiveQuote } from "@/server/trading/live/quotes";
import { matchOrder } from "./paper-fill";
import type { Venue, VenueOrder } from "./venue";

/** The paper broker on a live feed. An order fills whole, at the first fresh price within its limit, with slippage and commission. */
export function paperVenue(db: Database, hours: Hours, quoteOf: (symbol: string) => LiveQuote | undefined): Venue {
  async function end(id: string, ending: Omit<VenueOrder, "id">): Promise<void> {
    await db
      .update(orders)
      .set({ ending })
      .where(and(eq(orders.id, id), isNull(orders.ending)));
  }
  return {
    async send({ clientId: id }) {
      await db.insert(orders).values({ id }).onConflictDoNothing();
      return null;
    },
    async find(order) {
      const { clientId: id, symbol, date } = order;
      const quote = quoteOf(symbol);
      if (quote && Date.now() < Math.min(quote.freshUntil, hours.close(date))) {
        const { price } = quote;
        const { fill } = matchOrder(order, {
          date,
          symbol,
          open: price,
          high: price,
          low: price,
          close: price,
          volume: null,
        });
        if (fill) await end(id, { status: "filled", fills: [{ ...fill, id: "1", date }] });
      }
      const [row] = await db.select().from(orders).where(eq(orders.id, id));
      return row ? { id, status: "working", fills: [], ...(row.ending as Omit<VenueOrder, "id"> | null) } : null;
    },
    cancel: (id) => end(id, { status: "cancelled", fills: [] }),
  };
}
