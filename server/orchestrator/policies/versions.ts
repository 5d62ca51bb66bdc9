import { desc, eq, lte, sql } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { policyVersions } from "@/db/schema/policies";
import { inOrder, parseBundle } from "@/server/governance/policy/bundle";
import { type PolicyFile, shippedFiles } from "@/server/governance/policy/files";
import { auditInstall, lockInstallLog } from "@/server/observability/audit/install-log";
import { CountersignError, required } from "@/server/platform/errors";
import { canonicalJson, sha256 } from "@/server/platform/hash";

export type Version = typeof policyVersions.$inferSelect;

export function hashOf(files: readonly PolicyFile[]): string {
  return sha256(canonicalJson(inOrder(files)));
}

export async function appendVersion(
  tx: Transaction,
  version: Omit<typeof policyVersions.$inferInsert, "hash" | "publishedAt">,
): Promise<Version> {
  // The database's clock after the lock is taken, so that times follow the numbers whichever machine publishes.
  const row = { ...version, hash: hashOf(version.files), publishedAt: sql`clock_timestamp()` };
  return required((await tx.insert(policyVersions).values(row).returning())[0], "version");
}

async function latest(db: Database | Transaction): Promise<Version | undefined> {
  return (await db.select().from(policyVersions).orderBy(desc(policyVersions.number)).limit(1))[0];
}

/**
 * The version in force, which stays so until the transaction ends: publishing takes the same lock.
 * policies/ is read only while there is none, so an upgrade never touches what was published.
 */
export async function holdPublished(tx: Transaction): Promise<Version> {
  await lockInstallLog(tx);
  const published = await latest(tx);
  if (published) return published;
  const files = inOrder(shippedFiles());
  parseBundle(files);
  const first = await appendVersion(tx, { number: 1, files });
  await auditInstall(tx, { kind: "policy.seeded", actor: "host", version: 1, hash: first.hash });
  return first;
}

export async function publishedVersion(db: Database): Promise<Version> {
  return (await latest(db)) ?? db.transaction(holdPublished);
}

export async function versionNumbered(db: Database | Transaction, number: number): Promise<Version> {
  const [version] = await db.select().from(policyVersions).where(eq(policyVersions.number, number));
  if (!version) throw new CountersignError("not-found", `There is no policy v${number}.`);
  return version;
}

/** Null before the install had any rules. */
export async function numberInForceAt(db: Database, at: Date): Promise<number | null> {
  const { number, publishedAt } = policyVersions;
  const found = await db
    .select({ number })
    .from(policyVersions)
    .where(lte(publishedAt, at))
    .orderBy(desc(number))
    .limit(1);
  return found[0]?.number ?? null;
}
