import { type Classification, clears } from "@/server/mesh/classification";
import { CountersignError } from "@/server/platform/errors";

/** The classification of the events that positions, orders and fills are read from. */
const ACCOUNTS: Classification = "confidential";

export function seesAccounts(clearance: Classification): boolean {
  return clears(clearance, ACCOUNTS);
}

export function assertSeesAccounts(clearance: Classification): void {
  if (!seesAccounts(clearance))
    throw new CountersignError("forbidden", `To see a desk's account you need ${ACCOUNTS} clearance.`);
}
