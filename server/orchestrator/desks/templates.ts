import { arenaOf } from "./arena";
import { council } from "./council";
import { swarm } from "./swarm";
import type { DeskTemplate } from "./template";
import { TRADER_DESKS } from "./traders";

/** A new way of deciding is one file beside this one, and one entry here. */
export const TEMPLATES = {
  council,
  ...TRADER_DESKS,
  arena: arenaOf(),
  swarm,
} satisfies Record<string, DeskTemplate>;

export type TemplateName = keyof typeof TEMPLATES;

export const TEMPLATE_NAMES = Object.keys(TEMPLATES) as [TemplateName, ...TemplateName[]];
