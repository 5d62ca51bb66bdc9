import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { gatherConsole } from "./gather-console.js";
import { licenceNotices } from "./licences.js";
import { namedExports } from "./named-exports.js";
import { fail, manifest, root, runTool } from "./run.js";

const SOURCE_FOLDERS = ["app", "components", "db", "server"];
const CONFIGURATION = /^(package(-lock)?\.json|(next|postcss)\.config\.js)$/;
const NOT_BUILT = /\.(test|reference)\.ts$|^server\/testing\//;
const DIST = join(root, "dist");

export function buildCli() {
  return buildIfChanged(DIST, "the command line", async () => {
    const { build } = await import("esbuild");
    mkdirSync(DIST, { recursive: true });
    for (const name of readdirSync(DIST)) if (name !== "console") rmSync(join(DIST, name), { recursive: true });
    await build({
      absWorkingDir: root,
      entryPoints: {
        countersign: "server/cli/main.ts",
        "desks-worker": "server/cli/serve/desks-worker.ts",
        "pulse-worker": "server/cli/serve/pulse-worker.ts",
        "job-worker": "server/cli/serve/job-worker.ts",
      },
      outdir: DIST,
      bundle: true,
      splitting: true,
      format: "esm",
      platform: "node",
      target: "node26",
      plugins: [namedExports],
      // The rest is bundled, and so is a development dependency. ccxt loads protobufjs only for other exchanges.
      external: [...Object.keys(manifest.dependencies), "protobufjs"],
      // CommonJS packages require Node's modules, which an ES module cannot do unaided.
      banner: {
        js: 'import nodeModule from "node:module"; const require = nodeModule.createRequire(import.meta.url);',
      },
    }).catch(() => fail("The command line did not build."));
    writeFileSync(join(DIST, "licences.txt"), licenceNotices());
  });
}

export function buildConsole() {
  const target = join(DIST, "console");
  return buildIfChanged(target, "the console", () => {
    const env = { ...process.env, NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" };
    // Errors and warnings show. Standard output is a list of routes.
    runTool("next", ["build"], { env, stdio: ["ignore", "ignore", 2] });
    gatherConsole(join(root, process.env.NEXT_DIST_DIR || ".next"), target);
  });
}

/**
 * @param {string} folder where the build goes, along with a digest of the sources it was made from
 * @param {string} name
 * @param {() => void | Promise<void>} build
 */
async function buildIfChanged(folder, name, build) {
  const stamp = join(folder, "sources.sha256");
  const digest = digestSources();
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  console.error(`Building ${name}…`);
  rmSync(stamp, { force: true });
  await build();
  writeFileSync(stamp, digest);
}

/** The same wherever the checkout lies, so that it also tells whether two machines run the same code. */
function digestSources() {
  const sources = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, withFileTypes: true }),
  );
  const configuration = readdirSync(root, { withFileTypes: true }).filter((entry) => CONFIGURATION.test(entry.name));
  const files = [...sources, ...configuration]
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)))
    .filter((file) => !NOT_BUILT.test(file));
  const hash = createHash("sha256");
  for (const file of files.sort()) hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  return hash.digest("hex");
}
