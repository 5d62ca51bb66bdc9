import { and, desc, eq, inArray, lt } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { orders } from "@/db/schema/orders";
import { intents } from "@/db/schema/policies";
import { bundleSchema, inOrder, parseBundle } from "@/server/governance/policy/bundle";
import { changesBetween } from "@/server/governance/policy/changes";
import { listsIn } from "@/server/governance/policy/expression";
import type { Policy, Rule } from "@/server/governance/policy/policy";
import { type Outcome, type PastIntent, retrialUnder } from "@/server/governance/policy/retrial";
import { coversDesk, coversFiler } from "@/server/governance/policy/scope";
import { CLASSIFICATIONS, type Classification, clears } from "@/server/mesh/classification";
import { formatId } from "@/server/mesh/ids";
import { defineJob, type JobContext } from "@/server/orchestrator/jobs/kind";
import { type DeskRecord, deskNamed, listDesks } from "@/server/orchestrator/registry";
import { seesAccounts } from "@/server/orchestrator/views/clearance";
import { newBreaches } from "./holdings";
import {
  changedOrder,
  countChange,
  emptyImpact,
  type Impact,
  isSameRuling,
  MAX_LISTED,
  type RuleReach,
} from "./impact";
import { versionNumbered } from "./versions";

const PAGE_SIZE = 2_000;

type Stored = PastIntent & { seq: number; decision: number; classification: Classification };

/** Newest first. */
async function* intentsOf(db: Database, desk: number): AsyncGenerator<Stored[]> {
  const { seq, decision, classification, facts, floor, intentsToday } = intents;
  const pageBefore = (end: number): Promise<Stored[]> =>
    db
      .select({ seq, decision, classification, facts, floor, intentsToday })
      .from(intents)
      .where(and(eq(intents.desk, desk), lt(seq, end)))
      .orderBy(desc(seq))
      .limit(PAGE_SIZE)
      .execute() as Promise<Stored[]>;
  for (let page = await pageBefore(Number.MAX_SAFE_INTEGER); page.length > 0;) {
    yield page;
    page = await pageBefore(page.at(-1)?.seq ?? 0);
  }
}

/** The draft's rules that are new, changed, or read a list that is. */
function watchedRules(published: Policy[], draft: Policy[]): Map<Rule, RuleReach> {
  const changes = changesBetween(published, draft);
  const watched = new Map<Rule, RuleReach>();
  for (const { name: file, rules } of draft) {
    const changed = new Set(
      changes.filter((change) => change.file === file).map(({ kind, name }) => `${kind} ${name}`),
    );
    for (const rule of rules) {
      const readsChange = listsIn(rule.condition).some((name) => changed.has(`list ${name}`));
      if (!readsChange && !changed.has(`rule ${rule.id}`) && !changed.has("scope scope")) continue;
      watched.set(rule, { file, id: rule.id, matched: 0, errors: 0, orders: 0, buys: 0, matchedBuys: 0 });
    }
  }
  return watched;
}

function reachCounter(draft: Policy[], watched: Map<Rule, RuleReach>): (intent: PastIntent, outcome: Outcome) => void {
  const places = draft
    .flatMap(({ rules }) => rules)
    .flatMap((rule, index) => [watched.get(rule) ?? []].flat().map((reach) => ({ rule, index, reach })));
  return ({ facts }, { ofRules }) => {
    const isBuy = facts.order.side === "buy";
    for (const { rule, index, reach } of places) {
      const check = ofRules[index];
      if (!check || !coversFiler(rule, facts.agent)) continue;
      const matches = !check.error && (check.shadow ?? check.verdict) !== "allow";
      reach.orders++;
      if (isBuy) reach.buys++;
      if (matches) reach.matched++;
      if (matches && isBuy) reach.matchedBuys++;
      if (check.error) reach.errors++;
    }
  };
}

async function waitingOn(db: Database, desk: DeskRecord): Promise<Set<number>> {
  if (desk.kind !== "paper") return new Set();
  const isWaiting = and(eq(orders.desk, desk.id), eq(orders.state, "waiting"));
  return new Set((await db.select({ seq: orders.seq }).from(orders).where(isWaiting)).map(({ seq }) => seq));
}

const inputSchema = z.object({
  files: bundleSchema,
  against: z.int(),
  /** Null is every desk. */
  desk: z.string().nullable(),
  clearance: z.enum(CLASSIFICATIONS),
});

/** Judges every stored intent under the published version and under the draft, so that only the draft can differ. */
export async function previewImpact(
  input: z.infer<typeof inputSchema>,
  { db, signal, report }: JobContext,
): Promise<Impact> {
  const published = parseBundle((await versionNumbered(db, input.against)).files);
  const draft = parseBundle(inOrder(input.files));
  const desks = input.desk === null ? await listDesks(db) : [await deskNamed(db, input.desk)];
  const total = await db.$count(
    intents,
    inArray(
      intents.desk,
      desks.map(({ id }) => id),
    ),
  );
  const watched = watchedRules(published, draft);
  const impact = { ...emptyImpact(), rules: [...watched.values()] };

  for (const desk of desks) {
    const covers = ({ scope }: Policy): boolean =>
      coversDesk(scope, { name: desk.name, template: desk.config.template });
    const [was, is] = [published.filter(covers), draft.filter(covers)];
    const [judgeBefore, judgeAfter, countReach] = [retrialUnder(was), retrialUnder(is), reachCounter(is, watched)];
    const waiting = await waitingOn(db, desk);

    for await (const page of intentsOf(db, desk.id)) {
      signal.throwIfAborted();
      for (const intent of page) {
        const [before, after] = [judgeBefore(intent), judgeAfter(intent)];
        countReach(intent, after);
        if (isSameRuling(before, after)) continue;
        const ids = { id: formatId(desk.name, intent.seq), decision: formatId(desk.name, intent.decision) };
        const order = changedOrder(ids, intent.facts, before, after);
        countChange(impact, order);
        if (waiting.has(intent.seq)) impact.waitingCount++;
        if (!clears(input.clearance, intent.classification)) impact.withheld++;
        else if (waiting.has(intent.seq)) impact.waiting.push(order);
        else if (impact.changed.length < MAX_LISTED) impact.changed.push(order);
      }
      impact.intents += page.length;
      report({ done: impact.intents, total: Math.max(total, impact.intents), note: desk.name });
    }

    const breaches = desk.kind === "paper" && desk.summary ? newBreaches(desk.summary, was, is) : [];
    impact.holdingsCount += breaches.length;
    if (seesAccounts(input.clearance))
      impact.holdings.push(...breaches.map((breach) => ({ ...breach, desk: desk.name })));
    else impact.withheld += breaches.length;
  }
  return impact;
}

export const previewJob = defineJob({ name: "policy-preview", queue: "short", input: inputSchema, run: previewImpact });
