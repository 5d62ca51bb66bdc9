import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, fail, root } from "./run.js";

export function install() {
  if (matchesLockfile()) return;
  console.error("Installing packages…");
  // The build needs the development packages, which NODE_ENV=production would leave out.
  const args = ["--include=dev", "--include=optional", "--no-save", "--ignore-scripts", "--no-audit", "--no-fund"];
  if (!attempt("npm", ["install", ...args])) fail("`npm install` failed.");
}

/** Compares the lockfile with npm's own record of what it installed. */
function matchesLockfile() {
  const record = join(root, "node_modules", ".package-lock.json");
  if (!existsSync(record)) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn(join(root, "package-lock.json"))).every(([path, wanted]) =>
    path in installed ? installed[path].version === wanted.version : path === "" || wanted.optional,
  );
}

/**
 * @param {string} lockfile
 * @returns {Record<string, { version: string, optional?: boolean }>}
 */
function packagesIn(lockfile) {
  return JSON.parse(readFileSync(lockfile, "utf8")).packages;
}
