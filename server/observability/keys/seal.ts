import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { CountersignError } from "@/server/platform/errors";
import { emptyKey, readKey, readOrCreateKey } from "./key-files";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

function keyName(subject: string): string {
  return `subject-${encodeURIComponent(subject)}.key`;
}

/** Encrypts text under the subject's own key, which is made on first use. */
export function seal(subject: string, text: string): string {
  const key = readOrCreateKey(keyName(subject));
  if (key.length === 0) throw new CountersignError("conflict", "Nothing more can be recorded about an erased person.");
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, key, nonce);
  return Buffer.concat([nonce, cipher.update(text, "utf8"), cipher.final(), cipher.getAuthTag()]).toString("base64url");
}

/** Null once the subject's key is destroyed. Throws on text that was altered or sealed for another subject. */
export function unseal(subject: string, sealed: string): string | null {
  const key = readKey(keyName(subject));
  if (!key?.length) return null;
  const bytes = Buffer.from(sealed, "base64url");
  const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
  decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
  return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString();
}

/** Makes all that was sealed for the subject unreadable, for good. */
export function destroyKey(subject: string): void {
  emptyKey(keyName(subject));
}
