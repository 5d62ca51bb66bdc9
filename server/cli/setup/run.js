// The files of this folder run before anything is installed or built, so they are plain JavaScript.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

export const root = join(import.meta.dirname, "..", "..", "..");
export const manifest = readJson("package.json");

/** @param {string} file relative to the project's root */
export function readJson(file) {
  return JSON.parse(readFileSync(join(root, file), "utf8"));
}

/**
 * Runs a program in the project's root, with its output on standard error.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {boolean} whether it succeeded
 */
export function attempt(program, args, options = {}) {
  return spawnSync(program, args, { cwd: root, stdio: ["ignore", 2, 2], ...options }).status === 0;
}

/**
 * Runs an installed package's program, and exits if it fails.
 * @param {string} name
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function runTool(name, args, options) {
  if (!attempt(toolPath(name), args, options)) fail(`\`${[name, ...args].join(" ")}\` failed.`);
}

/** @param {string} name */
export function toolPath(name) {
  return join(root, "node_modules", ".bin", name);
}

/**
 * @param {string} message
 * @param {number} [status]
 * @returns {never}
 */
export function fail(message, status = 1) {
  console.error(`error: ${message}`);
  process.exit(status);
}
