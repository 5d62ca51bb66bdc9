import { InvalidArgumentError } from "commander";

// Parsers for commander's options. It puts the option's name and the bad value before each message.

export function numberBetween(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^-?\d*\.?\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
  };
}

export function wholeNumberBetween(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^-?\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

/** The values of an option that can repeat, or list several with commas, in lower case. */
export function wordsIn(lists: readonly string[]): string[] {
  return lists.flatMap((list) => list.split(",")).map((word) => word.trim().toLowerCase());
}
