import { defensive } from "./defensive";
import { eventDriven } from "./event-driven";
import { meanReversion } from "./mean-reversion";
import { momentum } from "./momentum";
import { pairs } from "./pairs";
import { rebalancing } from "./rebalancing";
import type { Strategy } from "./strategy";

/** A new strategy is one file beside this one, and one entry here. */
export const STRATEGIES: readonly Strategy[] = [momentum, meanReversion, pairs, eventDriven, rebalancing, defensive];
