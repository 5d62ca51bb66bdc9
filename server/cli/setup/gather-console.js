import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { root } from "./run.js";

/** Traces of the build, the image optimizer, which is off, and argon2's binary, which npm installs for each platform. */
const LEFT_OUT = /\.nft\.json$|node_modules\/(sharp|@img|@node-rs\/argon2-(darwin|linux)-[\w-]+)$/;

/**
 * Makes a console that runs from any folder on any machine, out of what `next build` left in `built`.
 * @param {string} built
 * @param {string} target
 */
export function gatherConsole(built, target) {
  const standalone = join(built, "standalone");
  const app = join(target, ".next");
  rmSync(target, { recursive: true, force: true });
  copy(join(standalone, "node_modules"), join(target, "node_modules"));
  copy(join(standalone, relative(root, built)), app);
  copy(join(built, "static"), join(app, "static"));
  // The rest are copies of .env and of any file here that the server might read, such as the keys of a home.
  rmSync(standalone, { recursive: true });
  removeKeys(app);
  edit(join(app, "required-server-files.json"), (text) => {
    const { config, ...files } = JSON.parse(text.replaceAll(JSON.stringify(root), '"."'));
    return JSON.stringify({ ...files, config: { ...config, distDir: ".next" } });
  });
}

/**
 * `npm pack` drops links, so they are followed.
 * @param {string} from
 * @param {string} to
 */
function copy(from, to) {
  cpSync(from, to, { recursive: true, dereference: true, filter: (path) => !LEFT_OUT.test(path) });
}

/**
 * Every build gets keys for draft mode and Server Actions. The console uses neither, and all who had the package
 * would share them. Draft mode's become `false`, which no header or cookie can equal.
 * @param {string} app
 */
function removeKeys(app) {
  for (const file of ["prerender-manifest.json", "server/preview-props.json"]) {
    edit(join(app, file), (text) => text.replaceAll(/("previewMode\w+": ?)"\w+"/g, "$1false"));
  }
  const actions = join(app, "server", "server-reference-manifest");
  const { encryptionKey } = JSON.parse(readFileSync(`${actions}.json`, "utf8"));
  for (const file of [`${actions}.json`, `${actions}.js`]) edit(file, (text) => text.replace(encryptionKey, ""));
}

/**
 * @param {string} file
 * @param {(text: string) => string} change
 */
function edit(file, change) {
  writeFileSync(file, change(readFileSync(file, "utf8")));
}
