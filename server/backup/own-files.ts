import { lstatSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/** What people put in the home, and the uploads that a waiting import needs. */
export const OWN_FILES = ["mcp.json", "personalities", "data", "uploads"];

/** Paths within the home. A link to a folder is left out, since what it holds lives elsewhere and can be of any size. */
export function ownFiles(home: string): { files: string[]; leftOut: string[] } {
  const files: string[] = [];
  const leftOut: string[] = [];
  function visit(name: string): void {
    const path = join(home, name);
    const found = lstatSync(path, { throwIfNoEntry: false });
    if (found?.isDirectory()) for (const child of readdirSync(path)) visit(`${name}/${child}`);
    // A zip's names cannot hold a backslash.
    else if (statSync(path, { throwIfNoEntry: false })?.isFile() && !name.includes("\\")) files.push(name);
    else if (found) leftOut.push(name);
  }
  OWN_FILES.forEach(visit);
  return { files, leftOut };
}
