import { useDesk } from "@/components/desks/desk-picker";
import type { Policy } from "@/server/governance/policy/policy";
import { coversDesk } from "@/server/governance/policy/scope";
import { useWorkbench } from "./workbench";

/** The files on screen that cover a desk: the one named, or else the one in the address. */
export function useDeskPolicies(name?: string): Policy[] {
  const { policies, standing } = useWorkbench();
  const chosen = useDesk().name;
  const desk = standing.desks.find((candidate) => candidate.name === (name ?? chosen));
  return policies.filter(({ scope }) => !desk || coversDesk(scope, desk));
}
