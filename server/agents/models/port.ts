import { GuardrailExhausted, ModelUsed } from "@/server/agents/usage";
import { chain, type Draft } from "@/server/mesh/event";
import type { Day } from "@/server/trading/market/rows";
import type { SlowCall } from "@/server/transactions/patterns/pattern";
import { type Account, accountOf, ModelConsulted } from "./account";
import { type Conclusion, converse, type Inquiry } from "./converse";
import type { Model, Tool } from "./model";
import type { ModelRoles } from "./settings";
import { type ToolUse, Transcript, type TranscriptStore } from "./transcript";

/** Local servers take any word as a key, and hiding a short word would garble the prompts. */
const SHORTEST_SECRET = 8;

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

export function modelPort(
  model: Model,
  store: TranscriptStore,
  { toolbox, judges = false, councillors = [] }: Partial<ModelRoles> & { toolbox?: Toolbox } = {},
): ModelPort {
  const secrets = [...model.secrets, ...(toolbox?.secrets ?? [])].filter(({ length }) => length >= SHORTEST_SECRET);
  return {
    ...{ id: model.id, judges, councillors },
    outsideTools: async (replayDay) => (await toolbox?.tools(replayDay)) ?? [],
    toolUses: async (decision, key) => (await store.read({ decision, key })).filter((entry) => entry.type === "tool"),
    async consult(purpose, inquiry, { decision, key, signal }) {
      const transcript = await Transcript.open(store, { decision, key }, secrets);
      const conclusion = await converse(inquiry, model, transcript, signal).catch((error: unknown) => {
        // What it had spent by its step's timeout still counts.
        if (signal.aborted) return { error: "It ran out of time" };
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
      return { ...conclusion, account, used: transcript.entries.filter((entry) => entry.type === "tool"), publish };
    },
  };
}
