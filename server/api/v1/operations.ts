import type { Operation } from "./operation";
import { register, standing } from "./operations/standing";

/** One line an area. The routes under /api/v1, the OpenAPI document and the MCP tools are made from this list. */
export const OPERATIONS: readonly Operation[] = [...[register, standing]];
