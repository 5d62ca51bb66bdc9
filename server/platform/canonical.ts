import canonicalize from "canonicalize";
import { deepFreeze } from "./freeze";

export interface Canonical {
  /** RFC 8785. */
  json: string;
  /** What that text reads back as, frozen. */
  value: unknown;
}

const FEW_KEYS = 12;
const IRREGULAR = Symbol("irregular");

/** An object lists keys such as "9" and "10" in its own order, and `__proto__` cannot be assigned. */
function staysInPlace(key: string): boolean {
  const first = key.charCodeAt(0);
  return !(first >= 48 && first <= 57) && key !== "__proto__";
}

/** The built-in sort sets aside a kilobyte for each call, which costs more than sorting a few keys. */
function sortedKeys(object: object): string[] {
  const keys = Object.keys(object);
  if (keys.length > FEW_KEYS) return keys.sort();
  for (let next = 1; next < keys.length; next++) {
    const key = keys[next] as string;
    let place = next;
    for (; place > 0 && (keys[place - 1] as string) > key; place--) keys[place] = keys[place - 1] as string;
    keys[place] = key;
  }
  return keys;
}

/**
 * A copy of plain data with its keys in order, which the native serialiser then writes canonically. Its objects are
 * frozen. Its arrays are left in `arrays` for later, since one frozen array makes the serialiser five times slower.
 */
function orderedCopy(value: unknown, arrays: unknown[][]): unknown {
  if (typeof value === "number") return Number.isFinite(value) ? value + 0 : IRREGULAR; // The sum turns -0 into 0.
  if (typeof value === "string" || typeof value === "boolean" || value === null) return value;
  if (Array.isArray(value)) {
    const items = [...value].map((item) => orderedCopy(item, arrays));
    arrays.push(items);
    return items.includes(IRREGULAR) ? IRREGULAR : items;
  }
  if (typeof value !== "object" || Object.getPrototypeOf(value) !== Object.prototype) return IRREGULAR;
  const copy: Record<string, unknown> = {};
  for (const key of sortedKeys(value)) {
    const field = (value as Record<string, unknown>)[key];
    if (field === undefined) continue;
    const copied = orderedCopy(field, arrays);
    if (copied === IRREGULAR || !staysInPlace(key)) return IRREGULAR;
    copy[key] = copied;
  }
  return Object.freeze(copy);
}

/** Every event passes through here. For plain data, one walk costs half of writing, parsing and freezing. */
export function canonical(data: unknown): Canonical {
  const arrays: unknown[][] = [];
  const value = orderedCopy(data, arrays);
  if (value === IRREGULAR) {
    const json = canonicalize(data) ?? "null";
    return { json, value: deepFreeze(JSON.parse(json)) };
  }
  const json = JSON.stringify(value);
  for (const array of arrays) Object.freeze(array);
  return { json, value };
}
