import { type inferParserType, parseAsBoolean, parseAsInteger, parseAsString, parseAsStringLiteral } from "nuqs/server";
import { LIST_VIEWS, RESULT_FILTERS } from "@/server/observability/graph/list-filters";

/** The list's filters, as they are kept in the address. */
export const FILTERS = {
  view: parseAsStringLiteral(LIST_VIEWS),
  symbol: parseAsString,
  agent: parseAsString,
  result: parseAsStringLiteral(RESULT_FILTERS),
  dissent: parseAsBoolean.withDefault(false),
  from: parseAsString,
  to: parseAsString,
  before: parseAsInteger,
};

export type Filters = inferParserType<typeof FILTERS>;

export type ListView = (typeof LIST_VIEWS)[number];

/** Trades come first, unless a result is asked for, which may be one that proposed nothing. */
export function viewOf({ view, result }: Filters): ListView {
  return view ?? (result ? "all" : "proposed");
}

export function listInput(
  desk: string,
  filters: Filters,
): Omit<Filters, "view" | "before"> & { desk: string; view: ListView; cursor: number | null } {
  const { before: cursor, ...rest } = filters;
  return { ...rest, desk, view: viewOf(filters), cursor };
}
