import type { ModelPort } from "@/server/agents/models/port";
import { reckless, recklessOrders } from "@/server/agents/reckless";
import { DeadlinePassed, openRequests, pressingQuestions, waitingTrades } from "@/server/governance/approvals/requests";
import { ModeSet } from "@/server/governance/gates/mode";
import { LevelSet } from "@/server/governance/trust/autonomy";
import { versionChanges } from "@/server/governance/trust/level-changes";
import { EventRefused } from "@/server/mesh/admission";
import type { Input } from "@/server/mesh/input";
import type { StateReader } from "@/server/mesh/projection";
import { CountersignError, isCountersignError, required } from "@/server/platform/errors";
import type { Broker, BrokerReport } from "@/server/trading/brokers/broker";
import { unaskedReport } from "@/server/trading/brokers/connector";
import { withFaults } from "@/server/trading/brokers/faults";
import { type PaperLedger, paperBroker } from "@/server/trading/brokers/paper";
import { addDays, sessionOpen } from "@/server/trading/market/calendar";
import type { Market } from "@/server/trading/market/market";
import type { Session } from "@/server/trading/market/replay";
import { ReplayFeed } from "@/server/trading/market/replay-feed";
import type { Day } from "@/server/trading/market/rows";
import { tape } from "@/server/trading/market/tape";
import { isLive, openOrders } from "@/server/trading/orders/open-orders";
import { Funded } from "@/server/trading/portfolio/book";
import { bookkeeper } from "@/server/trading/portfolio/bookkeeper";
import { type Command, type CommandResult, commandSchema, DeskCreated, draftsFor, people } from "./commands";
import type { DeskConfig } from "./config";
import { composeDesk } from "./desks/compose";
import type { DeskTemplate } from "./desks/template";
import { TEMPLATES } from "./desks/templates";
import { outsideInput } from "./outside/acts";
import { assertMaySignal } from "./outside/signals";
import { withTeam } from "./outside/team";
import type { TeamAgent } from "./outside/team-file";
import { takeQuarantine } from "./quarantine";
import { prepareResend } from "./resend";
import type { Blueprint, Turn } from "./runtime";
import { type DeskStore, overtaken } from "./store";
import { type DeskSummary, summarise } from "./summary";
import { Writer, type WriterPorts } from "./writer";

/** Days with no order share a commit, up to about this many events. */
const MAX_BATCH_EVENTS = 4_000;

export interface DeskParts {
  name: string;
  config: DeskConfig;
  market: Market;
  store: DeskStore;
  ledger: PaperLedger;
  ports: WriterPorts;
  /** Left out, agents go by their rules. */
  model?: ModelPort;
  /** These two replace the shipped broker and agents. */
  broker?(paper: Broker): Broker;
  compose?: typeof composeDesk;
  team?: readonly TeamAgent[];
}

/** One account. A backtest and a paper desk differ only in who calls `step`, and how often. A live desk is given its inputs instead. */
export class Desk {
  private readonly feed: ReplayFeed;

  private constructor(
    private readonly parts: DeskParts,
    private readonly blueprint: Blueprint,
    private readonly broker: Broker,
    private readonly writer: Writer,
  ) {
    this.feed = new ReplayFeed(parts.market, parts.config.seed);
  }

  static async open(parts: DeskParts): Promise<Desk> {
    const { name, config, market, store, ledger, ports, compose = composeDesk } = parts;
    const today = (): Day => writer.runtime.state.read(tape).date;
    const paper = withFaults(paperBroker(ledger, market, today), config.faults, config.seed, today);
    const broker = parts.broker?.(paper) ?? paper;
    const blueprint = withTeam(compose(config, market, broker, parts.model), parts.team ?? [], name, market);
    const writer: Writer = await Writer.restore(name, blueprint, store, ports);
    const desk = new Desk(parts, blueprint, broker, writer);
    if (writer.runtime.saved.seq === 0) desk.found();
    else desk.enrolVersions();
    return desk;
  }

  get state(): StateReader {
    return this.writer.runtime.state;
  }

  private get isLive(): boolean {
    return this.parts.config.feed.kind === "live";
  }

  /** Undefined once the data, or the desk's period, has run out, and on a live desk, which cannot be stepped. */
  get nextDay(): Day | undefined {
    const { config, market } = this.parts;
    if (this.isLive) return undefined;
    const next = market.sessionAfter(this.state.read(tape).date || (config.from ? addDays(config.from, -1) : ""));
    return next && next <= (config.to ?? next) ? next : undefined;
  }

  /** Answers are outstanding, so it must `settle` before the next step. */
  get hasMail(): boolean {
    return this.writer.hasMail;
  }

  /** The earliest wall time at which a waiting request lapses. */
  get nextDeadline(): number {
    return Math.min(...openRequests(this.state).map(({ expiresAt }) => expiresAt ?? Infinity));
  }

  /** Answers may be outstanding for good, so the clock must not move again. */
  get isStopping(): boolean {
    return this.parts.ports.stopping?.aborted === true;
  }

  /** A replayed clock holds while a trade waits for people. */
  get isHeld(): boolean {
    return waitingTrades(this.state).length + pressingQuestions(this.state).length > 0;
  }

  summary(): DeskSummary {
    const view = this.parts.market.asOf(this.state.read(tape).date);
    return summarise(this.writer.runtime, this.blueprint.agents, view, !this.isLive && this.nextDay === undefined);
  }

  take(input: Input): Turn {
    return this.writer.take(input);
  }

  takeReports(reports: readonly BrokerReport[], time?: number): void {
    const publisher = required(
      this.blueprint.agents.find(({ id }) => id === "broker"),
      "broker",
    );
    for (const report of reports) this.take({ publisher, time, drafts: [unaskedReport(report, this.state)] });
  }

  /** Runs the next trading day: the open, the broker's reports, the close, and the decisions that the day opens. */
  async step(): Promise<void> {
    const session = await this.openSession();
    Array.from(this.closeSession(session));
  }

  /**
   * Runs the next trading day, and then others while `goOn` agrees and none needs the outside world, in one commit.
   * The database stores each decision while the next is made.
   */
  async commitDays(goOn: (next: Day) => boolean): Promise<void> {
    const session = await this.openSession();
    await this.writer.commit(() => this.summary(), this.quietDays(session, goOn));
  }

  /** Commits, takes in commands and deadlines, and delivers the outbox until nothing is outstanding. The last answers stay in the batch. */
  async settle(): Promise<void> {
    let wasInterrupted = false;
    do {
      await this.commit();
      const commands = await this.parts.store.commands();
      if (wasInterrupted && commands.length === 0) throw overtaken();
      if (this.parts.ports.now() >= this.nextDeadline)
        this.take({ publisher: people, drafts: [DeadlinePassed.draft({})] });
      for (const { id, command } of commands) {
        this.writer.refreshPrices();
        this.writer.answerCommand(id, await this.obey(command));
        await this.commit();
      }
      wasInterrupted = !(await this.writer.relayOutbox());
    } while (this.writer.hasMail && !this.isStopping);
  }

  async commit({ evenIfEmpty = false } = {}): Promise<void> {
    if (evenIfEmpty || this.writer.hasChanges) await this.writer.commit(() => this.summary());
  }

  private get awaitsReports(): boolean {
    return openOrders(this.state).some(isLive);
  }

  private ringOpen(): Session {
    const session = this.feed.session(required(this.nextDay, "next trading day"));
    this.take(session.open);
    return session;
  }

  private async openSession(): Promise<Session> {
    const session = this.ringOpen();
    if (this.awaitsReports) this.takeReports(await this.broker.reports(), session.close.time);
    return session;
  }

  /** Pauses after each decision. */
  private *closeSession({ close, triggers }: Session): Generator<void> {
    const { market, config } = this.parts;
    const template: DeskTemplate = TEMPLATES[config.template];
    this.take(close);
    for (const input of template.opens?.(triggers, this.state, market) ?? triggers) yield void this.take(input);
    if (config.withRecklessAgent) for (const input of recklessOrders(this.state)) this.take(input);
    for (const input of this.blueprint.afterClose?.(this.state) ?? []) this.take(input);
  }

  private *quietDays(first: Session, goOn: (next: Day) => boolean): Generator<void> {
    yield* this.closeSession(first);
    while (!this.writer.hasMail && !this.awaitsReports && this.writer.uncommitted < MAX_BATCH_EVENTS) {
      const next = this.nextDay;
      if (!next || !goOn(next)) return;
      yield* this.closeSession(this.ringOpen());
    }
  }

  private async obey(stored: unknown): Promise<CommandResult> {
    const { runtime } = this.writer;
    const first = runtime.saved.seq + 1;
    const { data: command, error } = commandSchema.safeParse(stored);
    if (error) return { ok: false, code: "invalid", message: `Not a command: ${error.issues[0]?.message}` };
    if (command.do === "answer" && this.parts.ports.now() > (command.takeBy ?? Infinity))
      return {
        ok: false,
        code: "unavailable",
        message: "The desk took in this answer too late, so it does not count.",
      };
    try {
      if (command.do === "resend")
        this.writer.add((await prepareResend(command.letter, command.by, this.parts.store, runtime))());
      else if (command.do === "run") this.runOnDemand(command);
      else if (command.do === "outside") this.take(outsideInput(command, this.state, this.parts.ports.now()));
      else if (command.do === "quarantine") await takeQuarantine(command, this.parts.store, this);
      else {
        if (command.do === "step") this.assertCanStep();
        this.take({ publisher: people, drafts: draftsFor(command, this.state), strict: true });
      }
    } catch (refusal) {
      if (refusal instanceof EventRefused) return { ok: false, code: "conflict", message: refusal.message };
      if (isCountersignError(refusal)) return { ok: false, code: refusal.code, message: refusal.message };
      throw refusal;
    }
    if (command.do === "step") await this.step();
    return { ok: true, first, last: runtime.saved.seq };
  }

  private runOnDemand({ by, signal }: Extract<Command, { do: "run" }>): void {
    const template: DeskTemplate = TEMPLATES[this.parts.config.template];
    if (!template.onDemand) throw new CountersignError("invalid", "This desk decides only when the market moves.");
    if (signal) assertMaySignal(by, signal, this.state);
    this.take(template.onDemand(by, this.state, signal));
  }

  private assertCanStep(): void {
    if (!this.nextDay) throw new CountersignError("conflict", "This desk has no more trading days.");
    if (this.writer.hasMail)
      throw new CountersignError("conflict", "The desk is still waiting for the broker or a model. Try again.");
  }

  private enrolVersions(): void {
    const drafts = versionChanges(this.blueprint.agents, this.state);
    if (drafts.length > 0) this.take({ publisher: people, drafts });
  }

  private found(): void {
    const { config } = this.parts;
    const { to: _, feed, ...lasting } = config;
    const time = this.isLive ? undefined : sessionOpen(required(this.nextDay, "first trading day"));
    const source = feed.kind === "folder" ? { kind: feed.kind, fingerprint: feed.fingerprint } : feed;
    const filers = [TEMPLATES[config.template].filer, ...(config.withRecklessAgent ? [reckless.id] : [])];
    const grant = { level: 2, granted: true, reason: "Granted with the paper desk" };
    this.take({
      publisher: people,
      time,
      drafts: [
        DeskCreated.draft({ ...lasting, feed: source }),
        ModeSet.draft({ mode: config.mode, by: "host" }),
        ...versionChanges(this.blueprint.agents, this.state),
        // With real money nothing is granted, so every order needs a person until a level is earned.
        ...(feed.kind === "live" && feed.account === "real" ? [] : filers).map((agent) =>
          LevelSet.draft({ agent, ...grant }),
        ),
      ],
    });
    this.take({ publisher: bookkeeper, drafts: [Funded.draft({ cash: config.startCash })] });
  }
}
