import type { Operation } from "./operation";
import { acknowledge, readEvents } from "./operations/events";
import { getVerdict, submitIntent } from "./operations/intents";
import { DESK_SIGNALS } from "./operations/signals";
import { register, standing } from "./operations/standing";
import { forecast, publish, reportCost, vote } from "./operations/statements";

/** One line an area. The routes under /api/v1, the OpenAPI document and the MCP tools are made from this list. */
export const OPERATIONS: readonly Operation[] = [
  ...DESK_SIGNALS,
  register,
  standing,
  readEvents,
  acknowledge,
  publish,
  forecast,
  vote,
  reportCost,
  submitIntent,
  getVerdict,
];
