import { type inferParserType, parseAsString, parseAsStringLiteral } from "nuqs/server";
import { GUARDRAIL_OUTCOMES } from "@/server/agents/models/guardrail";
import { REASONING_FIELDS } from "@/server/agents/traders/terms";
import { DESK_KINDS, RUN_RESULTS } from "@/server/orchestrator/runs/filters";

/** As they are kept in the address. */
export const RUN_FILTERS = {
  kind: parseAsStringLiteral(DESK_KINDS),
  desk: parseAsString,
  result: parseAsStringLiteral(RUN_RESULTS),
  guardrail: parseAsStringLiteral(GUARDRAIL_OUTCOMES),
  text: parseAsString,
  field: parseAsStringLiteral(REASONING_FIELDS),
  before: parseAsString,
};

export type RunFilters = inferParserType<typeof RUN_FILTERS>;
