import { hash } from "node:crypto";
import canonicalize from "canonicalize";

export function sha256(data: string | Buffer): string {
  return hash("sha256", data, "hex");
}

/** RFC 8785 canonical JSON. */
export function canonicalJson(value: unknown): string {
  return canonicalize(value) ?? "null";
}
