/** What a check found wrong, and where. */
export interface Finding {
  where: string;
  problem: string;
}

/** Ends a check at its first finding. */
export class Broken extends Error {
  constructor(
    readonly where: string,
    problem: string,
  ) {
    super(problem);
  }
}

/** Null if the check runs to its end. */
export async function findingOf(check: () => unknown): Promise<Finding | null> {
  try {
    await check();
    return null;
  } catch (error) {
    if (error instanceof Broken) return { where: error.where, problem: error.message };
    throw error;
  }
}

export function entriesNamed(first: number, last: number): string {
  return first === last ? `entry ${first}` : `entries ${first} to ${last}`;
}
