import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail, root, runTool } from "./run.js";

const SOURCE_FOLDERS = ["app", "components", "db", "server"];
const CONFIGURATION = /^(package(-lock)?\.json|(next|postcss)\.config\.m?js)$/;
const NOT_BUILT = /\.(test|reference)\.ts$|\/server\/testing\//;

export function buildCli() {
  return buildIfChanged("dist", "the command line", async () => {
    const { build } = await import("esbuild");
    rmSync(join(root, "dist"), { recursive: true, force: true });
    await build({
      absWorkingDir: root,
      entryPoints: {
        countersign: "server/cli/main.ts",
        "desks-worker": "server/cli/serve/desks-worker.ts",
        "pulse-worker": "server/cli/serve/pulse-worker.ts",
        "job-worker": "server/cli/serve/job-worker.ts",
      },
      outdir: "dist",
      bundle: true,
      splitting: true,
      format: "esm",
      platform: "node",
      target: "node20",
      sourcemap: "linked",
      // These load files of their own at run time.
      external: ["next", "ccxt", "@node-rs/argon2"],
      // CommonJS packages require Node's modules, which an ES module cannot do unaided.
      banner: {
        js: 'import nodeModule from "node:module"; const require = nodeModule.createRequire(import.meta.url);',
      },
    }).catch(() => fail("The command line did not build."));
  });
}

export function buildConsole() {
  const env = { ...process.env, NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" };
  return buildIfChanged(process.env.NEXT_DIST_DIR || ".next", "the console", () => runTool("next", ["build"], { env }));
}

/**
 * @param {string} folder where the build goes, along with a digest of the sources it was made from
 * @param {string} name
 * @param {() => void | Promise<void>} build
 */
async function buildIfChanged(folder, name, build) {
  const stamp = join(root, folder, "sources.sha256");
  const digest = digestSources();
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  console.error(`Building ${name}…`);
  rmSync(stamp, { force: true });
  await build();
  writeFileSync(stamp, digest);
}

function digestSources() {
  const sources = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, withFileTypes: true }),
  );
  const configuration = readdirSync(root, { withFileTypes: true }).filter((entry) => CONFIGURATION.test(entry.name));
  const files = [...sources, ...configuration]
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((file) => !NOT_BUILT.test(file));
  const hash = createHash("sha256");
  for (const file of files.sort()) hash.update(`${file}\0`).update(readFileSync(file));
  return hash.digest("hex");
}
