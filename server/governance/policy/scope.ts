import { fold } from "./expression";

/** Whom a file applies to. Each key narrows it, and with none it is global. */
export interface Scope {
  /** A kind of desk, such as `council`. */
  template?: string;
  desk?: string;
  space?: string;
  agent?: string;
}

export interface Filer {
  id: string;
  space: string;
}

export interface DeskIdentity {
  name: string;
  template: string;
}

export const LEVELS = ["global", "workspace", "agent"] as const;

export type Level = (typeof LEVELS)[number];

const WIDEST_FIRST = ["template", "desk", "space", "agent"] as const;

/** Zero for a global file, and higher the less a file covers. */
export function narrowness(scope: Scope): number {
  return WIDEST_FIRST.findLastIndex((key) => scope[key] !== undefined) + 1;
}

export function levelOfScope(scope: Scope): Level {
  return scope.agent ? "agent" : narrowness(scope) > 0 ? "workspace" : "global";
}

export function coversDesk({ template, desk }: Scope, identity: DeskIdentity): boolean {
  return (!template || fold(template) === fold(identity.template)) && (!desk || fold(desk) === fold(identity.name));
}

export function coversFiler({ agent, space }: Scope, filer?: Filer): boolean {
  if (agent === undefined && space === undefined) return true;
  if (!filer) return false;
  return (!agent || fold(agent) === fold(filer.id)) && (!space || space === filer.space);
}

export function describeScope({ template, desk, space, agent }: Scope): string {
  const where = desk ? `the desk ${desk}` : template ? `every ${template} desk` : "every desk";
  const who = [agent && `the agent ${agent}`, space && `the ${space} space`].filter(Boolean).join(" in ");
  return who ? `${who} on ${where}` : where;
}
