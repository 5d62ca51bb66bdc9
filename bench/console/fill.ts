import { onModel } from "@/bench/support/on-model";
import type { Database } from "@/db/client";
import { answer } from "@/server/api/approvals/answer";
import type { Person } from "@/server/auth/people";
import { APPROVE, openRequests, REJECT } from "@/server/governance/approvals/requests";
import { deskWideControls } from "@/server/governance/controls/controls";
import { formatId } from "@/server/mesh/ids";
import { fastForward } from "@/server/orchestrator/backtest";
import type { Command } from "@/server/orchestrator/commands";
import { deskConfigSchema } from "@/server/orchestrator/config";
import type { Desk } from "@/server/orchestrator/desk";
import type { TemplateName } from "@/server/orchestrator/desks/templates";
import { loadMarket } from "@/server/orchestrator/feeds";
import { FIRST_EXPERIMENT } from "@/server/orchestrator/first-desk";
import { holdDesk } from "@/server/orchestrator/hold-desk";
import { enqueue } from "@/server/orchestrator/inbox";
import { createDesk, listDesks, type NewDesk } from "@/server/orchestrator/registry";
import { required } from "@/server/platform/errors";
import { whileRunning } from "@/server/testing/operators";
import { addPerson } from "@/server/testing/people";

interface Plan extends Pick<NewDesk, "name" | "kind"> {
  template: TemplateName;
  symbols: number;
  days: number;
}

/** The trading days of each desk in an install of five million events. A smaller one has the same desks, for fewer days. */
const DESKS = [
  { name: "council", kind: "paper", template: "council", symbols: 24, days: 10_000 },
  { name: "value", kind: "paper", template: "value", symbols: 12, days: 6_000 },
  { name: "arena", kind: "paper", template: "arena", symbols: 8, days: 2_000 },
  { name: "swarm", kind: "paper", template: "swarm", symbols: 8, days: 1_000 },
  { name: "wide", kind: "backtest", template: "council", symbols: 100, days: 300 },
] satisfies Plan[];
const ON_MODEL: Plan = { name: "macro", kind: "backtest", template: "macro", symbols: 12, days: 1_000 };
const EVENTS_A_DECISION = 12;
const FULL_SIZE = 5_000_000;
const DAYS_OF_HISTORY = 500;
const SPARE_DAYS = 1_000;
/** The stand-in answers at first, and people for this last share of a paper desk's days. */
const PEOPLES_SHARE = 0.25;

/** The people who keep a console open. */
export const WATCHERS = Array.from({ length: 200 }, (_, index) => `watcher-${index}`);

export const countEvents = async (db: Database): Promise<number> =>
  (await listDesks(db)).reduce((sum, { lastSeq }) => sum + lastSeq, 0);

/** Two people answer whatever holds the clock, and turn down one trade in four. */
async function answerRequests(db: Database, name: string, desk: Desk, approvers: Person[]): Promise<void> {
  for (let turn = 0; desk.isHeld; turn++) {
    await desk.commit();
    const person = required(approvers[turn % approvers.length], "approver");
    const { ref, options } = required(
      openRequests(desk.state).find(({ expiresAt }) => expiresAt !== null),
      "request",
    );
    const choice = options.includes(REJECT) ? (ref.seq % 4 === 0 ? REJECT : APPROVE) : required(options[0], "option");
    const input = { id: formatId(name, ref.seq), hash: ref.hash, choice, reason: "Read the evidence" };
    await whileRunning(desk, answer(db, person, input));
  }
}

async function runDesk(db: Database, plan: Plan, approvers: Person[]): Promise<void> {
  const { name, kind, template, symbols, days } = plan;
  const length = DAYS_OF_HISTORY + days + SPARE_DAYS;
  const feed = { kind: "simulated", symbols, start: "2013-01-01", days: length, seed: symbols, edge: 1 } as const;
  const market = await loadMarket(feed, db);
  const dayAt = (share: number): string => required(market.sessions[DAYS_OF_HISTORY + Math.floor(days * share)], "day");
  const [isPaper, isMain] = [kind === "paper", name === "council"];
  const config = deskConfigSchema.parse({
    template,
    feed,
    from: dayAt(0),
    to: isPaper ? null : dayAt(1),
    withRecklessAgent: isMain || undefined,
    standIn: { escalations: "approve", until: isPaper ? dayAt(1 - PEOPLES_SHARE) : null },
    faults: { reject: 0.02, delay: 0.02 },
  });
  const record = required(await createDesk(db, { name, kind, config }), "free name");
  const send = (command: Command): Promise<number> => db.transaction((tx) => enqueue(tx, record, command));
  const by = required(approvers[0], "approver").id;
  if (isMain) await send(FIRST_EXPERIMENT);
  if (isPaper) await send({ do: "set-clock", paused: true, by });

  await holdDesk(db, record, market, async (desk) => {
    const isOver = (): boolean => (desk.nextDay ?? "9999") > dayAt(1);
    const halts = (): { id: string }[] =>
      (desk.nextDay ?? "") > (config.standIn?.until ?? "9999")
        ? deskWideControls(desk.state).filter(({ mode }) => mode === "halt")
        : [];
    while (!isOver()) {
      await fastForward(desk, () => !isOver() && !desk.isHeld && halts().length === 0);
      await answerRequests(db, name, desk, approvers);
      for (const { id } of halts()) await send({ do: "lift", id, by: approvers.map((person) => person.id) });
    }
    await desk.settle();
    await desk.commit();
  });
}

/** Makes an install of at least `events` events by running real desks, most of them in one paper desk. All end paused. */
export async function fill(db: Database, events: number): Promise<void> {
  const approvers = [
    await addPerson(db, "owner", ["admin", "compliance", "operator", "reviewer"], "restricted"),
    await addPerson(db, "operator", ["operator"], "restricted"),
  ];
  await addPerson(db, "visitor", ["reviewer"], "internal");
  for (const name of WATCHERS) await addPerson(db, name, ["reviewer"], "confidential");
  const sized = (plan: Plan): Plan => ({ ...plan, days: Math.ceil((plan.days * events) / FULL_SIZE) });
  await onModel(db, 0, () => runDesk(db, sized(ON_MODEL), approvers));
  for (const plan of DESKS) {
    await runDesk(db, sized(plan), approvers);
    console.error(`${plan.name} is made: ${await countEvents(db)} of ${events} events`);
  }
  const symbols = 20;
  const days = Math.ceil((events - (await countEvents(db))) / (symbols * EVENTS_A_DECISION));
  if (days > 0) await runDesk(db, { name: "rest", kind: "backtest", template: "council", symbols, days }, approvers);
}
