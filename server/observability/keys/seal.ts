import { CountersignError } from "@/server/platform/errors";
import { decrypt, encrypt } from "./cipher";
import { emptyKey, readKey, readOrCreateKey } from "./key-files";

export function keyName(subject: string): string {
  return `subject-${encodeURIComponent(subject)}.key`;
}

/** Encrypts text under the subject's own key, which is made on first use. */
export function seal(subject: string, text: string): string {
  const key = readOrCreateKey(keyName(subject));
  if (key.length === 0) throw new CountersignError("conflict", "Nothing more can be recorded about an erased person.");
  return encrypt(key, text);
}

/** Null once the subject's key is destroyed. Throws on text that was altered or sealed for another subject. */
export function unseal(subject: string, sealed: string): string | null {
  return decrypt(readKey(keyName(subject)), sealed);
}

/** Makes all that was sealed for the subject unreadable, for good. */
export function destroyKey(subject: string): void {
  emptyKey(keyName(subject));
}
