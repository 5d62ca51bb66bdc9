import { z } from "zod";
import { defineEvent } from "@/server/mesh/event";

export const SPACES = ["market", "research", "intelligence", "portfolio", "execution", "risk"] as const;

export type SpaceName = (typeof SPACES)[number];

export interface SpaceContract {
  /** The highest autonomy level that counts inside the space. */
  ceiling: number;
  /** The domains whose events may enter, and those that may leave. */
  ingress: readonly string[];
  egress: readonly string[];
}

export type Contracts = Readonly<Record<SpaceName, SpaceContract>>;

export type Barrier = "egress" | "ingress";

/** The side whose contract stops an event of this domain, or null when it may cross. */
export function barrierTo(contracts: Contracts, from: SpaceName, to: SpaceName, domain: string): Barrier | null {
  if (from === to) return null;
  if (!contracts[from].egress.includes(domain)) return "egress";
  return contracts[to].ingress.includes(domain) ? null : "ingress";
}

/** An agent subscribed to an event that may not reach its space. */
export const CrossingRefused = defineEvent({
  name: "workspace.crossing-refused",
  kind: "decision",
  domain: "workspace",
  schema: z.object({
    agent: z.string(),
    from: z.enum(SPACES),
    to: z.enum(SPACES),
    barrier: z.enum(["egress", "ingress"]),
  }),
});
