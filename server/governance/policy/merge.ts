import { applyPatch, structuredPatch } from "diff";
import { CountersignError } from "@/server/platform/errors";
import type { PolicyFile } from "./policy";

/** Undefined is a file that does not exist, and false a clash. */
function mergeFile(base?: string, ours?: string, theirs?: string): string | undefined | false {
  if (ours === base || ours === theirs) return theirs;
  if (theirs === base) return ours;
  if (base === undefined || ours === undefined || theirs === undefined) return false;
  const patch = structuredPatch("", "", base, ours, "", "", { context: 2, maxEditLength: 2_000 });
  return patch ? applyPatch(theirs, patch) : false;
}

/** Makes a draft's changes again on a newer version. Throws where both changed the same lines. */
export function mergeFiles(base: PolicyFile[], ours: PolicyFile[], theirs: PolicyFile[]): PolicyFile[] {
  return [...new Set([...theirs, ...ours].map(({ name }) => name))].flatMap((name) => {
    const source = mergeFile(...[base, ours, theirs].map((files) => files.find((file) => file.name === name)?.source));
    if (source !== false) return source === undefined ? [] : [{ name, source }];
    const advice = "Start a new draft, and make the change again there.";
    throw new CountersignError("conflict", `The newer version changed the same part of ${name}.yaml. ${advice}`);
  });
}
