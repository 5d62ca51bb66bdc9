import { existsSync, readdirSync, realpathSync, renameSync, rmSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { copyRuntimePackages } from "./install.js";
import { manifest, root } from "./run.js";

/**
 * For a git URL, npm runs `npm install` in a temporary clone. Under `--global` that inherits the option, so it moves
 * aside the folder being installed and links to the clone instead, which is then deleted. This puts the folder back.
 * @param {() => Promise<void>} build
 */
export async function mendingGlobalInstall(build) {
  const modules = join(process.env.npm_config_global_prefix ?? "", "lib", "node_modules");
  const folder = join(modules, manifest.name);
  // `npm link` makes the same link on purpose, but not from a temporary clone.
  const isSwapped = process.env._PACOTE_NO_PREPARE_ && existsSync(folder) && realpathSync(folder) === root;
  if (!isSwapped) return build();

  const movedAside = readdirSync(modules).find((name) => name.startsWith(`.${manifest.name}-`));
  unlinkSync(folder);
  renameSync(join(modules, movedAside), folder);
  // npm went on unpacking the dependencies meanwhile, so parts of them went astray.
  rmSync(join(root, "node_modules"), { recursive: true, force: true });
  await build();
  copyRuntimePackages(folder);
}
