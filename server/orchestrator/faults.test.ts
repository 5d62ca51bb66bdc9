import { expect, test } from "vitest";
import { simulate } from "@/server/testing/simulation/simulate";
import { OrderFilled } from "@/server/trading/orders/events";

const SEEDS = 300;

test(`${SEEDS} seeds of crashes, duplicates, reordering and broker faults break no invariant`, {
  timeout: 300_000,
}, async () => {
  const seen = new Set();
  for (let seed = 1; seed <= SEEDS; seed++) {
    const { db, crashes } = await simulate(seed);
    if (crashes > 0) seen.add("crash");
    for (const { type, payload } of db.events) seen.add(payload.result ?? payload.end ?? type);
  }
  // A simulation that never meets trouble proves nothing.
  expect([...seen]).toEqual(
    expect.arrayContaining([
      ...[
        "crash",
        "order.unknown",
        "mesh.dead-lettered",
        "mesh.resent",
        "lost",
        "cancelled",
        "compensated",
        "memory.retracted",
      ],
      ...["filled", "partly-filled", "rejected-by-broker", "rejected-by-person", "expired", "halted", "denied"],
    ]),
  );
});

const withAgents = (change) => (parts) => ({
  ...parts,
  compose: (...args) => {
    const blueprint = parts.compose(...args);
    return { ...blueprint, agents: blueprint.agents.map(change) };
  },
});

const BUGS = {
  "a fill is not remembered as booked": [
    withAgents((agent) => ({
      ...agent,
      publishes: agent.publishes.map((type) => (type === OrderFilled ? { ...type, identity: undefined } : type)),
    })),
    /theBooksBalance/,
  ],
  "a send does not look for a waiting halt": [
    (parts) => ({
      ...parts,
      store: {
        ...parts.store,
        commands: skipEveryOther(parts.store.commands),
        unlessInterrupted: async (begin) => begin() ?? true,
      },
    }),
    /sent after a halt/,
  ],
  "each attempt to send gets a new client id": [
    (parts) => ({
      ...parts,
      ledger: {
        ...parts.ledger,
        add: async (order) =>
          parts.ledger.add(
            (await parts.ledger.find(order.clientId)) ? { ...order, clientId: `${order.clientId}-again` } : order,
          ),
      },
    }),
    /atMostOneOrderPerIntent/,
  ],
  "an audit entry is left out of its commit": [
    (parts) => ({
      ...parts,
      store: {
        ...parts.store,
        commit: ({ batch, ...rest }) =>
          parts.store.commit({
            ...rest,
            batch: {
              ...batch,
              get audit() {
                return batch.audit.slice(0, 20);
              },
            },
          }),
      },
    }),
    /theAuditVerifies/,
  ],
};

function skipEveryOther(commands) {
  let calls = 0;
  return async () => (calls++ % 2 ? [] : commands());
}

test.each(Object.entries(BUGS))("it catches a planted bug, and prints the seed: %s", async (_, [bug, symptom]) => {
  const hunt = async () => {
    for (let seed = 1; seed <= 100; seed++) await simulate(seed, bug);
  };
  const error = await hunt().catch((thrown) => thrown);
  expect(error?.message).toMatch(/^Seed \d+ broke/);
  expect(error.message).toMatch(symptom);
});
