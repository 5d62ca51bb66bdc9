import { parseAsInteger, parseAsString, type UseQueryStatesReturn, useQueryStates } from "nuqs";

const PARAMETERS = {
  log: parseAsString,
  kind: parseAsString,
  actor: parseAsString,
  decision: parseAsString,
  from: parseAsString,
  to: parseAsString,
  /** The entry whose proof is open. */
  entry: parseAsInteger,
};

export const NO_FILTERS = { kind: null, actor: null, decision: null, from: null, to: null };

export function useAuditAddress(): UseQueryStatesReturn<typeof PARAMETERS> {
  return useQueryStates(PARAMETERS);
}
