import { attributions, closedTrades } from "@/db/schema/attribution";
import { experiments } from "@/db/schema/experiments";
import { GraphUpdated, TradeAttributed } from "@/server/observability/attribution/events";
import { ExperimentMoved, ExperimentScored, ExperimentStarted } from "@/server/observability/experiments/events";
import { defineReadModel, type ReadModel } from "./rows";

const graphRows = defineReadModel(attributions, { key: "seq" }, (on) => {
  on(GraphUpdated, (rows, { seq, time, payload: graph }) => rows.insert({ seq, time, graph }));
});

const tradeRows = defineReadModel(closedTrades, { key: "seq" }, (on) => {
  on(TradeAttributed, (rows, { seq, decision, payload }) => rows.insert({ ...payload, seq, decision: decision ?? 0 }));
});

const experimentRows = defineReadModel(experiments, { key: "seq" }, (on) => {
  on(ExperimentStarted, (rows, { seq, time, payload: plan }) =>
    rows.insert({ seq, time, plan, state: "running", days: 0, forecasts: 0, standings: [], abandoned: [] }),
  );
  on(ExperimentScored, (rows, { payload: { experiment, ...score } }) => rows.update(experiment, score));
  on(ExperimentMoved, (rows, { payload: { experiment, state, abandoned, winner } }) =>
    rows.update(experiment, { state, abandoned, winner }),
  );
});

export const LEARNING_ROWS: readonly ReadModel[] = [graphRows, tradeRows, experimentRows];
