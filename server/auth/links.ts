import { randomBytes } from "node:crypto";
import { and, eq, gt } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { passwordLinks, people } from "@/db/schema/people";
import { HOUR_MS } from "@/server/platform/durations";
import { sha256 } from "@/server/platform/hash";
import type { PersonRow } from "./people";

const LIFE_MS = { invitation: 7 * 24 * HOUR_MS, reset: 24 * HOUR_MS };

export interface Link {
  path: string;
  expiresAt: Date;
}

/** Replaces the person's open link. Only its hash is kept, so it can be shown just this once. */
export async function issueLink(
  tx: Transaction,
  kind: keyof typeof LIFE_MS,
  { person, issuedBy }: { person: string; issuedBy: string },
): Promise<Link> {
  const token = randomBytes(32).toString("base64url");
  const expiresAt = new Date(Date.now() + LIFE_MS[kind]);
  await voidLink(tx, person);
  await tx.insert(passwordLinks).values({ person, issuedBy, tokenHash: sha256(token), expiresAt });
  return { path: `/join?token=${token}`, expiresAt };
}

export async function voidLink(tx: Transaction, person: string): Promise<void> {
  await tx.delete(passwordLinks).where(eq(passwordLinks.person, person));
}

export async function holderOfLink(db: Database | Transaction, token: string): Promise<PersonRow | undefined> {
  const [row] = await db
    .select()
    .from(passwordLinks)
    .innerJoin(people, eq(people.id, passwordLinks.person))
    .where(and(eq(passwordLinks.tokenHash, sha256(token)), gt(passwordLinks.expiresAt, new Date())));
  return row?.people;
}
