import type { AnyTRPCProcedure, inferProcedureInput } from "@trpc/server";
import type { AppRouter } from "@/server/api/root";
import { LIST_VIEWS, RESULT_FILTERS } from "@/server/observability/graph/list-filters";
import { LAYER_IDS, SAGA_STEPS, SAMPLE_EVENTS, TAMPERINGS } from "@/server/orchestrator/explorer/names";
import { RUN_RESULTS } from "@/server/orchestrator/runs/filters";
import { REQUEST_ENDS } from "@/server/transactions/outcomes";
import { any, maybe, type Subjects, upTo } from "./subjects";

type Routers = AppRouter["_def"]["record"];
type Maker<Procedure> = Procedure extends AnyTRPCProcedure ? (s: Subjects) => inferProcedureInput<Procedure> : never;
type NeedsInput<Procedure> = Procedure extends AnyTRPCProcedure & { _def: { type: "query" } }
  ? undefined extends inferProcedureInput<Procedure>
    ? false
    : true
  : false;
type InputsOf<Router> = {
  [Name in keyof Router as NeedsInput<Router[Name]> extends true ? Name : never]: Maker<Router[Name]>;
};
type Inputs = {
  [Name in keyof Routers as keyof InputsOf<Routers[Name]> extends never ? never : Name]: InputsOf<Routers[Name]>;
};

const desk = "council";
const ofDesk = (): { desk: string } => ({ desk });
const ofArena = (): { desk: string } => ({ desk: any(["arena", "swarm"]) });
/** The first page, or one from anywhere in the log. */
const place = (s: Subjects, name = desk): number | undefined => maybe(1 + upTo(s.sizeOf(name).events), 0.6);
const aPage = (): { desk: string; page: number } => ({ desk, page: any([1, 2, upTo(100), 1_000_000]) });
const aDecision = (s: Subjects): { id: string } => ({ id: any(any([s.decisions, s.trades])) });
const aTrade = (s: Subjects): { id: string } => ({ id: any(s.trades) });
const anEvent = (s: Subjects): string => `${desk}.${1 + upTo(s.sizeOf(desk).events)}`;
const anAgent = (s: Subjects): { desk: string; agent: string } => ({ desk, agent: any(s.agents) });
const aSymbol = (s: Subjects): string => any([...s.symbols, "ABSENT"]);
const aRun = (s: Subjects): { id: string } => ({ id: any(any([s.runs, s.modelRuns])) });

function aPeriod(s: Subjects): { from?: string; to?: string } {
  const [from, to] = [any(s.days), any(s.days)].sort();
  return { from: maybe(from, 0.25), to: maybe(to, 0.25) };
}

/** Every query that takes an input has a maker here, or the type check fails. */
export const INPUTS: Inputs = {
  agents: {
    roster: ofDesk,
    profile: anAgent,
    approvers: ofDesk,
    violations: (s) => ({ ...anAgent(s), cursor: place(s) }),
  },
  approvals: {
    history: () => ({
      desk: maybe(any([desk, "wide", "absent"])),
      state: maybe(any(REQUEST_ENDS)),
      cursor: maybe([Date.now() - upTo(3_600_000), 1, 1]),
    }),
    card: (s) => ({ id: any(s.requests) }),
  },
  arena: {
    leaderboard: ofArena,
    statistics: ofArena,
    runs: (s) => ({ desk: "arena", before: place(s, "arena") ?? null }),
  },
  audit: {
    entries: (s) => ({
      log: desk,
      ...aPeriod(s),
      cursor: maybe(upTo(s.sizeOf(desk).entries)),
      kind: maybe(any([...s.kinds, "absent"])),
      actor: maybe(any([...s.people, ...s.agents]), 0.3),
      decision: maybe(any(s.trades), 0.15),
    }),
    choices: () => ({ log: desk }),
    inclusion: (s) => ({ log: desk, index: upTo(s.sizeOf(desk).entries * 0.9) }),
  },
  decisions: {
    list: (s) => ({
      desk,
      view: any(LIST_VIEWS),
      ...aPeriod(s),
      cursor: place(s),
      dissent: maybe(true, 0.25),
      symbol: maybe(aSymbol(s)),
      agent: maybe(any(["portfolio", "reckless", "absent"]), 0.25),
      result: maybe(any(RESULT_FILTERS)),
    }),
    agents: ofDesk,
    symbols: ofDesk,
    graph: aDecision,
    verify: aDecision,
    whatIfOptions: aTrade,
    whatIf: (s) => ({ ...aTrade(s), changes: { stances: { bull: Math.random() } } }),
    event: (s) => ({ id: anEvent(s) }),
    trace: aDecision,
  },
  desks: {
    get: ofDesk,
    activity: ofDesk,
    sinceLastLook: ofDesk,
    latestDecisions: ofDesk,
    report: ofDesk,
    orders: aPage,
    fills: aPage,
    profit: aPage,
    history: () => ({ desk, last: maybe(any([22, 64, 253])) }),
  },
  erasure: { preview: (s) => ({ person: any(s.people) }) },
  experiments: { attribution: ofDesk, list: ofDesk, closedTrades: (s) => ({ desk, cursor: place(s) }) },
  explorer: {
    figures: ofDesk,
    pipeline: ofDesk,
    traffic: ofDesk,
    latestOfAgent: anAgent,
    latestOfLayer: () => ({ desk, layer: any(LAYER_IDS) }),
    publish: () => ({ event: any(SAMPLE_EVENTS), classification: "internal", hypothetical: false }),
    cross: () => ({ from: "research", to: "risk", domain: "research", scores: [Math.random()] }),
    saga: () => ({
      failing: any(SAGA_STEPS),
      partlyDone: false,
      riskConfirms: true,
      personAccepts: true,
      compensations: { approve: "inverse", size: "confirmed", send: "forward", settle: "partial", verify: "escalate" },
    }),
    gate: () => ({ level: 2, share: 0.01 + Math.random() / 4, confidence: 0.8, halted: false, violations: upTo(3) }),
    tamper: () => ({ tampering: any(TAMPERINGS), entry: upTo(5), erased: false }),
  },
  halts: { report: () => ({ id: `${desk}.1` }) },
  jobs: { get: (s) => ({ id: s.job }) },
  operations: {
    logs: () => ({ sliceMinutes: 1 + upTo(30) }),
    agents: ofDesk,
    delivery: (s) => ({ event: anEvent(s), agent: any(s.agents) }),
    deadLetters: (s) => ({ desk, before: place(s) }),
    incidents: (s) => ({ desk, before: place(s) }),
    sagas: (s) => ({ desk, before: place(s) }),
  },
  people: { history: () => ({ cursor: maybe(upTo(200)) }) },
  policies: {
    versions: () => ({}),
    version: () => ({ number: 1 }),
    firings: ofDesk,
    filers: ofDesk,
    inForceAt: () => ({ at: new Date() }),
    draft: (s) => ({ id: s.draft.id }),
    preview: (s) => ({ draft: s.draft.id, hash: s.draft.hash, desk }),
    intents: (s) => ({ desk, search: any(["", aSymbol(s), "ABSENT", any(s.days), any(s.trades)]) }),
  },
  runs: {
    dashboard: () => ({}),
    get: aRun,
    replay: (s) => ({ id: any(s.modelRuns) }),
    list: (s) => ({
      desk: maybe("value"),
      result: maybe(any(RUN_RESULTS)),
      before: maybe(aRun(s).id),
      text: maybe(any(["price", "cash", "words that no run holds"])),
    }),
  },
};
