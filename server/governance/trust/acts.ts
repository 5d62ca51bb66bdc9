import { z } from "zod";
import type { Draft } from "@/server/mesh/event";
import type { StateReader } from "@/server/mesh/projection";
import { CountersignError } from "@/server/platform/errors";
import { formatCount } from "@/server/platform/figures";
import { type Contracts, SPACES } from "@/server/workspace/space";
import { FlagCleared, levelName, levelSchema, rankOf, SHADOW } from "./autonomy";
import { demotion, endOfGrant } from "./level-changes";
import { petitionDraft, petitionOf } from "./petitions";
import { caseOf } from "./promoter";

const MAX_GRANT_DAYS = 250;
const GRANT_LENGTH = `A grant lasts from 1 to ${MAX_GRANT_DAYS} trading days.`;

export const grantTermsSchema = z.object({
  level: levelSchema,
  days: z.int(GRANT_LENGTH).min(1, GRANT_LENGTH).max(MAX_GRANT_DAYS, GRANT_LENGTH),
});

/** What one person can do at once. `note` is sealed with their key. */
export const restraintSchema = z.object({
  act: z.enum(["demote", "revoke", "clear-flag"]),
  agent: z.string(),
  by: z.string(),
  note: z.string().optional(),
});

export const grantRequestSchema = grantTermsSchema.extend({ agent: z.string(), space: z.enum(SPACES) });

function refuse(message: string): never {
  throw new CountersignError("conflict", message);
}

export function restraintDraft({ act, agent, by, note }: z.infer<typeof restraintSchema>, state: StateReader): Draft {
  const rank = rankOf(agent, state);
  const signed = { agent, by: [by], note };
  switch (act) {
    case "demote":
      if (rank.level === SHADOW) refuse(`${agent} is in shadow already, which is the lowest level.`);
      return demotion(rank, SHADOW, { ...signed, cause: "demoted", reason: "Demoted by a person" });
    case "revoke":
      if (!rank.granted) refuse(`${agent} holds no grant.`);
      return endOfGrant(rank, { ...signed, cause: "revoked", reason: "The grant was revoked" });
    case "clear-flag":
      if (!rank.flagged) refuse(`${agent} is not flagged for review.`);
      return FlagCleared.draft({ agent, by, note });
  }
}

/** A grant gives authority, so it goes through the queue as a promotion does. */
export function grantRequestDraft(
  { agent, space, level: to, days }: z.infer<typeof grantRequestSchema>,
  contracts: Contracts,
  state: StateReader,
): Draft {
  const { level: from, earned, until } = rankOf(agent, state);
  const { ceiling } = contracts[space];
  if (to > ceiling) refuse(`The ${space} space allows at most ${levelName(ceiling)}.`);
  if (to <= earned) refuse(`${agent} has earned ${levelName(earned)} already.`);
  if (to < from || (to === from && until === null)) refuse(`${agent} holds ${levelName(from)} already.`);
  if (petitionOf("grant", agent, state)?.isOpen) refuse(`A grant for ${agent} is waiting for approval already.`);
  const title = `Grant ${agent} ${levelName(to)} for ${formatCount(days, "trading day")}`;
  return petitionDraft(agent, title, { for: "grant", from, to, days, ...caseOf({ id: agent, space }, state) });
}
