import { formatId } from "@/server/mesh/ids";

/** What a check found wrong, and where. */
export interface Finding {
  where: string;
  problem: string;
  /** The values that differ. They can be confidential, so only the host is shown them. */
  values?: string;
}

/** Ends a check at its first finding. */
export class Broken extends Error {
  constructor(
    readonly where: string,
    problem: string,
    readonly values?: string,
  ) {
    super(problem);
  }
}

/** Throws on any other error. */
export function findingIn(error: unknown): Finding {
  if (error instanceof Broken) return { where: error.where, problem: error.message, values: error.values };
  throw error;
}

/** Null if the check runs to its end. */
export async function findingOf(check: () => unknown): Promise<Finding | null> {
  try {
    await check();
    return null;
  } catch (error) {
    return findingIn(error);
  }
}

export function eventNamed(desk: string, seq: number): string {
  return `event ${formatId(desk, seq)}`;
}

export function entriesNamed(first: number, last: number): string {
  return first === last ? `entry ${first}` : `entries ${first} to ${last}`;
}
