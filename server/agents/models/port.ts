import { GuardrailExhausted, ModelUsed } from "@/server/agents/usage";
import type { Draft } from "@/server/mesh/event";
import type { SlowCall } from "@/server/transactions/patterns/pattern";
import { type Account, accountOf } from "./account";
import { type Conclusion, converse, type Inquiry } from "./converse";
import type { Model, Tool } from "./model";
import { Transcript, type TranscriptStore } from "./transcript";

/** What an agent that consults a model must declare that it publishes. */
export const USAGE_EVENTS = [ModelUsed, GuardrailExhausted];

/** `publish` reports the cost and any violation. The account belongs in an event too, since it holds the seal. */
export type Consultation<Output> = Conclusion<Output> & { account: Account; publish: Draft[] };

/** How agents reach a model. It is only for slow steps, which run outside the desk's commits. */
export interface ModelPort {
  id: string;
  /** Tools that see today's world, and so are not for a replay. */
  outsideTools(): Promise<Tool[]>;
  /** `guardrail` names the check in a violation. */
  consult<Output>(guardrail: string, inquiry: Inquiry<Output>, call: SlowCall): Promise<Consultation<Output>>;
}

export interface Toolbox {
  tools(): Promise<Tool[]>;
  secrets: readonly string[];
}

export function modelPort(model: Model, store: TranscriptStore, toolbox?: Toolbox): ModelPort {
  const secrets = [...model.secrets, ...(toolbox?.secrets ?? [])];
  return {
    id: model.id,
    outsideTools: async () => (await toolbox?.tools()) ?? [],
    async consult(guardrail, inquiry, { decision, key, signal }) {
      const transcript = await Transcript.open(store, { decision, key }, secrets);
      const conclusion = await converse(inquiry, model, transcript, signal).catch((error: unknown) => {
        // What it had spent by its step's timeout still counts.
        if (signal.aborted) return { error: "It ran out of time" };
        throw error;
      });
      const account = accountOf(key, transcript.entries);
      const { inputTokens, outputTokens, dollars, attempts } = account;
      const publish: Draft[] = [ModelUsed.draft({ model: account.model, inputTokens, outputTokens, dollars })];
      if (account.guardrail === "exhausted" && "error" in conclusion)
        publish.push(GuardrailExhausted.draft({ key, guardrail, attempts, reason: conclusion.error }));
      return { ...conclusion, account, publish };
    },
  };
}
