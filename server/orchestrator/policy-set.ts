import type { PolicySet } from "@/server/governance/gates/policy-in-force";
import type { PolicyFile } from "@/server/governance/policy/files";
import { parsePolicy } from "@/server/governance/policy/parse";
import { coversDesk, type DeskIdentity, levelOfScope } from "@/server/governance/policy/scope";

/** Reads the files once, and gives each desk those that cover it. Throws if any file is invalid. */
export function policySets(version: string, files: readonly PolicyFile[]): (desk: DeskIdentity) => PolicySet {
  const scoped = files.map((file) => ({ file, scope: parsePolicy(file.source, file.name).scope }));
  return (desk) => ({
    version,
    files: scoped
      .filter(({ scope }) => coversDesk(scope, desk))
      .map(({ file, scope }) => ({ ...file, scope: levelOfScope(scope) })),
  });
}

/** What a new desk starts with: the published version, and any rules added for this desk alone. */
export function startingPolicy(
  published: { number: number; files: PolicyFile[] },
  desk: DeskIdentity,
  added?: PolicyFile,
): PolicySet {
  if (!added) return policySets(`v${published.number}`, published.files)(desk);
  return policySets(`v${published.number} + added rules`, [...published.files, added])(desk);
}
