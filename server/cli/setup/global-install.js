import { existsSync, mkdirSync, realpathSync, rmSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { copyRuntimePackages } from "./install.js";
import { manifest, root } from "./run.js";

/**
 * For a git URL, npm runs `npm install` in a temporary clone. Under `--global` that inherits the option, and so swaps
 * the folder being installed, dependencies and all, for a link to the clone, which is then deleted. This puts it back.
 * @param {() => Promise<void>} build
 */
export async function mendingGlobalInstall(build) {
  const folder = join(process.env.npm_config_global_prefix ?? "", "lib", "node_modules", manifest.name);
  // `npm link` makes the same link on purpose, but not from a temporary clone.
  const isSwapped = process.env._PACOTE_NO_PREPARE_ && existsSync(folder) && realpathSync(folder) === root;
  if (!isSwapped) return build();

  unlinkSync(folder);
  mkdirSync(folder, { recursive: true });
  // Parts of the dependencies may have been unpacked through the link.
  rmSync(join(root, "node_modules"), { recursive: true, force: true });
  await build();
  copyRuntimePackages(folder);
}
