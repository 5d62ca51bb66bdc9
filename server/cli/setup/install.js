import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { attempt, fail, readJson, root } from "./run.js";

const INSTALLED = "node_modules/.package-lock.json";
/** The build needs the development packages, which NODE_ENV=production would leave out. */
const WHAT = ["--include=dev", "--include=optional", "--no-save", "--ignore-scripts", "--no-audit", "--no-fund"];
/** npm passes its options on to scripts, such as those of `npm install --global` and `npm pack --dry-run`. */
const WHERE = ["--prefix", root, "--no-global", "--location=project", "--no-dry-run"];

export function install() {
  if (matchesLockfile()) return;
  console.error("Installing packages…");
  if (!attempt("npm", ["install", ...WHAT, ...WHERE])) fail("`npm install` failed.");
}

/** Compares the lockfile with npm's own record of what it installed. */
function matchesLockfile() {
  if (!existsSync(join(root, INSTALLED))) return false;
  const installed = packagesIn(INSTALLED);
  return Object.entries(packagesIn("package-lock.json")).every(([path, wanted]) =>
    path in installed ? installed[path].version === wanted.version : path === "" || wanted.optional,
  );
}

/**
 * Copies the installed packages that the built program still needs.
 * @param {string} folder gets them in its node_modules
 */
export function copyRuntimePackages(folder) {
  for (const [path, { dev }] of Object.entries(packagesIn(INSTALLED))) {
    if (!dev) cpSync(join(root, path), join(folder, path), { recursive: true, verbatimSymlinks: true });
  }
}

/**
 * @param {string} lockfile
 * @returns {Record<string, { version: string, dev?: boolean, optional?: boolean }>}
 */
function packagesIn(lockfile) {
  return readJson(lockfile).packages;
}
