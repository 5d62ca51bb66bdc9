import type { DeskEvent } from "@/server/mesh/event";
import { memoize, memoizeWeakly } from "@/server/platform/memoize";
import { type ReadModel, Rows } from "./rows";

/** For an event type, the handlers that take it. Most types concern few tables. */
const routerFor = memoizeWeakly((models: readonly ReadModel[]) =>
  memoize((type: string) =>
    models.flatMap((model) =>
      ["*", type].flatMap((name) => model.handlers.get(name) ?? []).map((handle) => ({ model, handle })),
    ),
  ),
);

/** What a run of one desk's events does to some read models. It keeps the rows, and lets the events go. */
export class TableChanges {
  private readonly tables = new Map<ReadModel, Rows>();

  constructor(
    private readonly models: readonly ReadModel[],
    private readonly desk: number,
  ) {}

  get touched(): Rows[] {
    return [...this.tables.values()];
  }

  add(events: readonly DeskEvent[]): this {
    const routesOf = routerFor(this.models);
    for (const event of events) {
      if (event.hypothetical) continue;
      for (const { model, handle } of routesOf(event.type)) handle(this.to(model), event);
    }
    return this;
  }

  to(model: ReadModel): Rows {
    let rows = this.tables.get(model);
    if (!rows) {
      rows = new Rows(model, this.desk);
      this.tables.set(model, rows);
    }
    return rows;
  }
}
