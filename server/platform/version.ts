import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "./project-root";

export function releaseVersion(): string {
  return JSON.parse(readFileSync(join(projectRoot(), "package.json"), "utf8")).version;
}

/** The release, and the digest of the sources that it was built from. */
export function codeVersion(): string {
  const stamp = join(projectRoot(), "dist", "sources.sha256");
  return existsSync(stamp) ? `${releaseVersion()}+${readFileSync(stamp, "utf8").slice(0, 8)}` : releaseVersion();
}
