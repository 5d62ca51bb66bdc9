import { sha256 } from "./hash";

/** A number in [0, 1) that depends on its arguments alone, so that neither timing nor a restart can change it. */
export function chance(...parts: (string | number)[]): number {
  return Number.parseInt(sha256(parts.join(" ")).slice(0, 12), 16) / 2 ** 48;
}
