import { hash } from "node:crypto";
import { canonical } from "./canonical";

export function sha256(data: string | Buffer): string {
  return hash("sha256", data, "hex");
}

/** RFC 8785 canonical JSON. */
export function canonicalJson(value: unknown): string {
  return canonical(value).json;
}
