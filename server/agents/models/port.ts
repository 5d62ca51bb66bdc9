import type { Database } from "@/db/client";
import { isOutage } from "@/db/outage";
import { GuardrailExhausted, ModelUsed } from "@/server/agents/usage";
import { chain, type Draft } from "@/server/mesh/event";
import type { Day } from "@/server/trading/market/rows";
import type { SlowCall } from "@/server/transactions/patterns/pattern";
import { type Account, accountOf, ModelConsulted, modelOf } from "./account";
import { type Conclusion, converse, type Inquiry } from "./converse";
import type { ModelRequest, Tool } from "./model";
import type { ModelRoles, ModelSettings } from "./settings";
import { type Entry, type ToolUse, Transcript } from "./transcript";
import { type Place, readTranscript, writeEntry } from "./transcript-store";

/** What an agent that consults a model must declare that it publishes. */
export const USAGE_EVENTS = [ModelUsed, GuardrailExhausted, ModelConsulted];

/** `publish` reports the cost, any violation and the seal. What the agent makes of the answer should follow its last draft. */
export type Consultation<Output> = Conclusion<Output> & { account: Account; used: ToolUse[]; publish: Draft[] };

/** How agents reach a model. It is only for slow steps, which run outside the desk's commits. */
export interface ModelPort extends ModelRoles {
  id: string;
  /** The tools of MCP servers. Given a replay's day, only those that can be held to it. */
  outsideTools(replayDay: Day | null): Promise<Tool[]>;
  /** `purpose` names the work in the record, and the guardrail in a violation. */
  consult<Output>(purpose: string, inquiry: Inquiry<Output>, call: SlowCall): Promise<Consultation<Output>>;
  /** What the tools answered in an earlier consultation of the same decision. */
  toolUses(decision: number, transcript: string): Promise<ToolUse[]>;
}

export interface Toolbox {
  tools(replayDay: Day | null): Promise<Tool[]>;
  secrets: readonly string[];
}

interface PortParts {
  db: Database;
  desk: number;
  settings: ModelSettings;
  toolbox: Toolbox;
  /** Has the model called once, and its reply recorded at the place. */
  call(place: Place, request: ModelRequest, signal: AbortSignal): Promise<Entry>;
}

const toolUsesIn = (entries: readonly Entry[]): ToolUse[] => entries.filter((entry) => entry.type === "tool");

/** A restart, or a move to another worker, can change the model. The new one must not answer under the old one's name. */
function replaced(before: string, now: string): Entry {
  const error = `It began with ${before}, and the model is now ${now}`;
  return { type: "call", tookMs: 0, error, status: null, passing: false, waitMs: null };
}

export function modelPort({ db, desk, settings, toolbox, call }: PortParts): ModelPort {
  const id = `${settings.provider}:${settings.name}`;
  const secrets = [settings.key ?? "", ...toolbox.secrets];
  return {
    id,
    judges: settings.judges,
    councillors: settings.councillors,
    outsideTools: toolbox.tools,
    toolUses: async (decision, key) => toolUsesIn(await readTranscript(db, { desk, decision, key })),
    async consult(purpose, inquiry, { decision, key, signal }) {
      const place = (index: number): Place => ({ desk, decision, key, index });
      const transcript: Transcript = new Transcript(await readTranscript(db, place(0)), {
        secrets,
        write: (index, entry) => writeEntry(db, place(index), entry),
        call(index, request) {
          const model = modelOf(transcript.entries);
          return model === id ? call(place(index), request, signal) : writeEntry(db, place(index), replaced(model, id));
        },
      });
      const conclusion = await converse(inquiry, inquiry.model ?? id, transcript, signal).catch((error: unknown) => {
        // What it had spent by its step's timeout still counts.
        if (signal.aborted && !isOutage(error)) return { error: "It ran out of time" };
        throw error;
      });
      const account = accountOf(key, transcript.entries);
      const { inputTokens, outputTokens, dollars, attempts, guardrail } = account;
      const reason = guardrail === "exhausted" && "error" in conclusion ? conclusion.error : null;
      const publish = chain(
        ModelUsed.draft({ model: account.model, inputTokens, outputTokens, dollars }),
        ...(reason === null ? [] : [GuardrailExhausted.draft({ key, guardrail: purpose, attempts, reason })]),
        ModelConsulted.draft({ ...account, purpose }),
      );
      return { ...conclusion, account, used: toolUsesIn(transcript.entries), publish };
    },
  };
}
