import { createPrivateKey, createPublicKey, type KeyObject, sign, verify } from "node:crypto";
import { CountersignError } from "@/server/platform/errors";
import { sha256 } from "@/server/platform/hash";
import { Broken } from "./finding";
import type { TreeHead } from "./merkle";

// Signed notes and checkpoints as C2SP defines them: c2sp.org/signed-note and c2sp.org/tlog-checkpoint.

const ED25519 = Buffer.from([1]);
const KEY_ID_BYTES = 4;
/** What precedes a 32-byte seed in an Ed25519 private key's PKCS #8 form. */
const PKCS8_PREFIX = Buffer.from("302e020100300506032b657004220420", "hex");
const BODY = /^([^\n]+)\n(0|[1-9]\d{0,14})\n([A-Za-z0-9+/]{43}=)\n/;

export interface Checkpoint extends TreeHead {
  /** Names the log. */
  origin: string;
  /** The signed note itself. */
  note: string;
}

export interface Verifier {
  name: string;
  /** In hex. */
  id: string;
  publicKey: KeyObject;
  /** As a key.vkey file holds it. */
  vkey: string;
}

export interface Signer extends Verifier {
  privateKey: KeyObject;
}

function verifierOf(name: string, raw: Buffer): Verifier {
  const typed = Buffer.concat([ED25519, raw]);
  const id = sha256(Buffer.concat([Buffer.from(`${name}\n`), typed])).slice(0, KEY_ID_BYTES * 2);
  const publicKey = createPublicKey({
    key: { kty: "OKP", crv: "Ed25519", x: raw.toString("base64url") },
    format: "jwk",
  });
  return { name, id, publicKey, vkey: `${name}+${id}+${typed.toString("base64")}` };
}

export function signerOf(name: string, seed: Buffer): Signer {
  const privateKey = createPrivateKey({ key: Buffer.concat([PKCS8_PREFIX, seed]), format: "der", type: "pkcs8" });
  const { x = "" } = privateKey.export({ format: "jwk" });
  return { ...verifierOf(name, Buffer.from(x, "base64url")), privateKey };
}

/** `source` names the text in an error. */
export function parseVerifierKey(text: string, source: string): Verifier {
  const vkey = text.trim();
  const [, name, key] = /^([^\s+]+)\+[0-9a-f]{8}\+([A-Za-z0-9+/]{44})$/.exec(vkey) ?? [];
  const verifier = name && key ? verifierOf(name, Buffer.from(key, "base64").subarray(1)) : undefined;
  if (verifier?.vkey === vkey) return verifier;
  throw new CountersignError("invalid", `${source} is not an Ed25519 verifier key, which reads name+id+key.`);
}

export function signCheckpoint(origin: string, { size, root }: TreeHead, signer: Signer): Checkpoint {
  const body = `${origin}\n${size}\n${Buffer.from(root, "hex").toString("base64")}\n`;
  const signature = Buffer.concat([Buffer.from(signer.id, "hex"), sign(null, Buffer.from(body), signer.privateKey)]);
  return { origin, size, root, note: `${body}\n— ${signer.name} ${signature.toString("base64")}\n` };
}

/** Reads a checkpoint that this key has signed. Signatures by other keys, such as witnesses', are passed over. */
export function openCheckpoint(note: string, verifier: Verifier): Checkpoint {
  const body = note.slice(0, note.lastIndexOf("\n\n") + 1);
  const [, origin, size, root] = BODY.exec(body) ?? [];
  if (!origin || !size || !root) throw new Broken("the checkpoint", "It is not a signed checkpoint.");

  const opening = `— ${verifier.name} `;
  const signature = note
    .slice(body.length + 1)
    .split("\n")
    .filter((line) => line.startsWith(opening))
    .map((line) => Buffer.from(line.slice(opening.length), "base64"))
    .find((bytes) => bytes.toString("hex", 0, KEY_ID_BYTES) === verifier.id);
  if (!signature) throw new Broken("the checkpoint", `It is not signed by the key ${verifier.name}+${verifier.id}.`);
  if (!verify(null, Buffer.from(body), verifier.publicKey, signature.subarray(KEY_ID_BYTES))) {
    throw new Broken("the checkpoint", "Its signature does not match its text.");
  }
  return { origin, size: Number(size), root: Buffer.from(root, "base64").toString("hex"), note };
}

/** An origin is the key's name, a slash and the log's name. */
export function logOf({ origin }: Checkpoint): string {
  return origin.slice(origin.lastIndexOf("/") + 1);
}
