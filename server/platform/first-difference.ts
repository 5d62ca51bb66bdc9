const SHOWN_CHARACTERS = 80;

interface Difference {
  /** Keys joined by dots. Empty where the two differ as a whole. */
  path: string;
  left: string;
  right: string;
}

const isBranch = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

function show(value: unknown): string {
  const text = JSON.stringify(value) ?? "nothing";
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
}

/** Compares two JSON values, whatever the order of their keys. Null if they are equal. */
export function firstDifference(left: unknown, right: unknown): Difference | null {
  if (left === right) return null;
  if (!isBranch(left) || !isBranch(right) || Array.isArray(left) !== Array.isArray(right)) {
    return { path: "", left: show(left), right: show(right) };
  }
  for (const key of new Set([...Object.keys(left), ...Object.keys(right)])) {
    const found = firstDifference(left[key], right[key]);
    if (found) return { ...found, path: found.path ? `${key}.${found.path}` : key };
  }
  return null;
}
