import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readJson, root } from "./run.js";

const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

/** The notices that must travel with bundled code. It lists every package of the build, as Next.js does not say which it used. */
export function licenceNotices() {
  const installed = Object.entries(readJson("package-lock.json").packages).filter(
    ([path]) => path && existsSync(join(root, path)),
  );
  const notices = installed.map(([path, { version, license = "" }]) => {
    const texts = readdirSync(join(root, path), { withFileTypes: true })
      .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
      .map(({ name }) => readFileSync(join(root, path, name), "utf8"));
    return [`==== ${path.split("node_modules/").at(-1)} ${version} ${license}`, ...texts].join("\n\n");
  });
  return `Countersign is built with these packages, and holds code from many of them.\n\n${notices.join("\n\n")}`;
}
