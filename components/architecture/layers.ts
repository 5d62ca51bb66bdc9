import type { LayerId } from "@/server/orchestrator/explorer/names";

export interface Layer {
  title: string;
  /** What it adds to the layers below, and the question that leads down to it. */
  adds: string;
  answers: string;
  does: string;
  example: string;
  choice: { ours: string; theirs: string; gain: string; cost: string };
  folder: string;
  task: string;
}

export const LAYERS: Record<LayerId, Layer> = {
  mesh: {
    title: "Event mesh",
    adds: "Every fact is an event, and reaches whoever subscribed to it.",
    answers: "And how does any of them hear of anything?",
    does: "Agents never call each other. They publish immutable events, and the mesh hands each one to the subscriptions that it matches, checking the cheapest condition first.",
    example:
      "A company reports earnings. The feed publishes that once. The earnings analyst hears of it and the macro analyst does not, and the feed knows of neither.",
    choice: {
      ours: "Events",
      theirs: "Direct calls",
      gain: "A new agent subscribes, and nobody else changes. One that fails leaves a dead letter, and the rest go on.",
      cost: "Each caller must know every listener, and one failure unwinds them all with no record.",
    },
    folder: "server/mesh",
    task: "Publish an event to the council, and see which stage stops it for each agent.",
  },
  workspace: {
    title: "Shared workspace",
    adds: "Agents meet on blackboards, in six spaces with guarded borders.",
    answers: "Where did they share what they knew?",
    does: "Each of six spaces has its own mesh and blackboard. An event crosses a border only if one contract lets it out and the other lets it in. An update is a new version, and the old one stays in the log.",
    example:
      "The portfolio agent files an intent. It may enter risk and nowhere else, so no proposer has a way to the broker that avoids the gate.",
    choice: {
      ours: "A workspace",
      theirs: "A central workflow",
      gain: "Each agent acts when what it needs is on the board, and contracts say what can never happen.",
      cost: "One script fixes every order of steps, sees all the data, and changes with each new agent.",
    },
    folder: "server/workspace",
    task: "Send a note across a border, then post again and browse its versions.",
  },
  consensus: {
    title: "Weighted consensus",
    adds: "Opinions become one decision, by authority, confidence and trust.",
    answers: "How did several opinions become one?",
    does: "A proposal goes to a vote in which each voice weighs its authority × its confidence × the trust that it has earned. An abstention makes no quorum, and a tie goes to a person.",
    example:
      "Two scorers lean toward a buy, barely. The third is sure that it is wrong, and has the better record. The buy is outvoted.",
    choice: {
      ours: "Weights",
      theirs: "A head count",
      gain: "Conviction and a record count, so an agent that keeps being wrong fades without anyone removing it.",
      cost: "Two shrugs beat one expert, and adding a copy of an agent doubles its say.",
    },
    folder: "server/consensus",
    task: "Drag authority, confidence and trust, and compare the two ways of counting.",
  },
  transactions: {
    title: "Cognitive transactions",
    adds: "A decision is carried out whole, or undone along with its lessons.",
    answers: "What if the trade had failed halfway?",
    does: "Acting is a saga: a list of steps, each with its compensation declared beforehand. When one fails they run backwards, and what the agents learned on the way is retracted too.",
    example:
      "The broker rejects an order. The risk agent confirms that nothing can fill, the reserved cash is freed, and the desk forgets the caution that it learned from buying.",
    choice: {
      ours: "Declared compensation",
      theirs: "Ad hoc error handling",
      gain: "No step exists without its way back, and a saga carries on from the log after a crash.",
      cost: "Each catch block undoes what its author thought of, and agents remember trades that never happened.",
    },
    folder: "server/transactions",
    task: "Fail any step, choose how each is compensated, and watch memory revert.",
  },
  specialisation: {
    title: "Adversarial specialisation",
    adds: "A bull and a bear read the same evidence, and their gap is kept.",
    answers: "Who argued for it, and who against?",
    does: "The bull discounts bad news and the bear discounts good news, on purpose. Where the evidence is clear they agree anyway. Where it conflicts they part, and that dissent sends the trade to a person.",
    example:
      "Momentum is strong and earnings have just missed. The signals nearly cancel, yet the bull and the bear end up far apart, so a person looks first.",
    choice: {
      ours: "Opposed biases",
      theirs: "Averaging",
      gain: "The gap tells a quiet day from a contested one, and stays on record as data.",
      cost: "No evidence and fiercely conflicting evidence both come out as 50%.",
    },
    folder: "server/agents",
    task: "Move the five signals, and watch the bull and the bear part.",
  },
  autonomy: {
    title: "Earned autonomy",
    adds: "Every intent meets the gates, and authority follows the record.",
    answers: "Who allowed it, and on what authority?",
    does: "Every intent passes seven gates, the checks that no policy can loosen, and then the policies. The strictest verdict wins. An agent rises by proven skill and people's consent, and falls by itself at its third violation.",
    example:
      "An agent at L2 buys 4% of NAV alone. After three orders beyond its limits it is at L1, and the same buy waits for a person.",
    choice: {
      ours: "Earned autonomy",
      theirs: "Fixed autonomy",
      gain: "People's attention goes to the agents that are new or slipping, and authority is lost at once.",
      cost: "Either people approve everything until they stop reading, or a broken agent keeps its keys.",
    },
    folder: "server/governance",
    task: "Push an intent through the gates, then give its agent three violations.",
  },
  observability: {
    title: "Observability",
    adds: "All of it can be traced to its causes, and proved unchanged.",
    answers: "Why did the desk trade, and can you prove it?",
    does: "Each event names its causes, and each audit entry names the hash of the one before, under a signed checkpoint. What people write is encrypted with a key of their own, so erasing them breaks no proof.",
    example:
      "An examiner asks about one fill. Its graph leads back through the approval, the gate and the vote to the closing price, and the file verifies with no database.",
    choice: {
      ours: "A causal graph",
      theirs: "Logs",
      gain: "Why is a walk along recorded causes, and any change to the record shows.",
      cost: "Lines say what happened when. Why is guessed from timestamps, and an edit leaves no mark.",
    },
    folder: "server/observability",
    task: "Tamper with a copy of a log, and erase the person who approved its trade.",
  },
};
