import { intentFor } from "@/server/agents/filing";
import { openRequests } from "@/server/governance/approvals/requests";
import { controls } from "@/server/governance/controls/controls";
import { DeadLettered } from "@/server/mesh/events";
import type { Command } from "@/server/orchestrator/commands";
import type { Desk } from "@/server/orchestrator/desk";
import { MINUTE_MS } from "@/server/platform/durations";
import { isCountersignError, messageOf } from "@/server/platform/errors";
import { scripted } from "@/server/testing/desk";
import { lastPrice, tape } from "@/server/trading/market/tape";
import { limitPriceFor } from "@/server/trading/orders/terms";
import { book, positionIn } from "@/server/trading/portfolio/book";
import { INVARIANTS } from "./invariants";
import { type Bug, Crash, TRADING_DAYS, World } from "./world";

const QUIET_DAYS = 5;
const MAX_MOVES = 2_000;

function fileIntent({ dice, market }: World, desk: Desk) {
  const symbol = dice.pick(market.symbols);
  const price = lastPrice(desk.state, symbol)?.price ?? 1;
  const held = Number(positionIn(desk.state, symbol)?.quantity ?? 0);
  const side = held > 0 && dice.maybe(0.5) ? "sell" : "buy";
  const most =
    side === "sell" ? held * 1.2 : (Number(desk.state.read(book).nav) * dice.pick([0.03, 0.03, 0.08, 0.13])) / price;
  const action = {
    symbol,
    side,
    quantity: String(dice.between(1, Math.ceil(most))),
    limitPrice: limitPriceFor(price, side),
  };
  // Keys come from a small range, so that some intents repeat.
  const intent = intentFor(action, 0.9, { key: String(dice.between(1, 60)) });
  desk.take({ publisher: scripted, opens: symbol, drafts: [intent] });
}

function someonesCommand({ dice, db, market }: World, desk: Desk): Command | undefined {
  const request = dice.pick(openRequests(desk.state));
  if (request && dice.maybe(0.8)) {
    const choice = dice.pick([request.options[0], request.options[0], request.options[1]]) ?? "";
    const amount = dice.maybe(0.2) ? String(dice.between(1, 20)) : undefined;
    return {
      do: "answer",
      request: request.ref.seq,
      shown: request.ref.hash,
      by: dice.pick(["first", "second"]),
      choice,
      amount,
    };
  }
  const control = dice.pick(desk.state.read(controls).active);
  if (control) return { do: "lift", id: control.id, by: ["first", "second"] };
  const letter = dice.pick(db.events.filter(DeadLettered.is));
  if (letter && dice.maybe(0.5)) return { do: "resend", letter: letter.seq, by: "first" };
  if (!dice.maybe(0.3)) return undefined;
  const symbol = dice.maybe(0.5) ? dice.pick(market.symbols) : undefined;
  return {
    do: "impose",
    id: `control ${db.inbox.length}`,
    mode: dice.pick(["halt", "reduce-only"] as const),
    symbol,
    by: "first",
  };
}

async function move(world: World, desk: Desk, isQuiet: boolean) {
  const { dice } = world;
  if (isQuiet || desk.state.read(tape).session === 0 || dice.maybe(0.25)) {
    await desk.settle();
    if (desk.nextDay) await (dice.maybe(0.7) ? desk.step() : desk.commitDays(() => dice.maybe(0.3)));
  } else if (dice.maybe(0.6)) fileIntent(world, desk);

  const command = isQuiet || dice.maybe(0.4) ? undefined : someonesCommand(world, desk);
  for (let copies = dice.pick([1, 1, 2]); command && copies > 0; copies--) world.db.enqueue(command);
  world.now += dice.pick([0, 0, 0, 60_000, 16 * MINUTE_MS]);
  if (dice.maybe(0.7)) await desk.settle();
}

async function play(world: World): Promise<Desk> {
  let desk: Desk | undefined;
  let overtaken: Desk | undefined;
  for (let moves = 0; moves < MAX_MOVES; moves++) {
    try {
      desk ??= await world.start();
      const isQuiet = desk.state.read(tape).session >= TRADING_DAYS - QUIET_DAYS;
      await move(world, desk, isQuiet);
      // A second process takes the desk while the first still believes that it has it.
      if (!isQuiet && world.dice.maybe(0.03)) [desk, overtaken] = [overtaken, desk];
      if (desk && !desk.nextDay) {
        world.calm();
        await desk.settle();
        await desk.commit({ evenIfEmpty: true });
        return desk;
      }
    } catch (error) {
      if (!(error instanceof Crash) && !(isCountersignError(error) && error.code === "conflict")) throw error;
      desk = undefined;
    }
  }
  throw new Error("The desk made no progress");
}

/** Drives the production code through one seed's faults, and throws, naming the seed, if an invariant breaks. */
export async function simulate(seed: number, bug?: Bug): Promise<World> {
  const world = new World(seed, bug);
  let stage = "play";
  try {
    const desk = await play(world);
    for (const invariant of INVARIANTS) {
      stage = invariant.name;
      await invariant(world, desk);
    }
  } catch (cause) {
    const again = `npm run simulate -- --first ${seed} --seeds 1`;
    throw new Error(`Seed ${seed} broke ${stage}: ${messageOf(cause)}\nRun it again with: ${again}`, { cause });
  }
  return world;
}
