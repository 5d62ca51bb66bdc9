import "./require-node.js";
import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { ensureBrowser } from "./browser.js";
import { buildCli, buildConsole } from "./build.js";
import { mendingGlobalInstall } from "./global-install.js";
import { install } from "./install.js";
import { fail, root, runTool } from "./run.js";

const [task, ...args] = process.argv.slice(2);
// npm runs scripts in the project's root, but the paths a user types are relative to where they stand.
process.chdir(process.env.INIT_CWD ?? ".");

async function build() {
  install();
  await buildCli();
  await buildConsole();
}

/**
 * Runs the command line in this process, so that signals reach it.
 * @param {string[]} cliArgs
 */
async function countersign(cliArgs) {
  const program = join(root, "dist", "countersign.js");
  if (!existsSync(program)) fail("Countersign is not built yet. Run `npm run build`.");
  process.argv = [process.execPath, program, ...cliArgs];
  await import(pathToFileURL(program).href);
}

/**
 * @param {string} tool
 * @param {string[]} toolArgs
 * @param {Record<string, string>} [env]
 */
function check(tool, toolArgs, env) {
  runTool(tool, toolArgs, { stdio: "inherit", env: { ...process.env, NODE_ENV: undefined, ...env } });
}

const tasks = {
  build,
  /** npm runs this after `npm install` in a checkout, before `npm pack`, and in its own clone of a git URL. */
  prepare: () => mendingGlobalInstall(build),
  countersign: () => countersign(args),
  async start() {
    await build();
    await countersign(["serve", ...args]);
  },
  async test() {
    install();
    check("biome", ["check", "--error-on-warnings"]);
    check("tsc", []);
    await build();
    // The tests start the command line hundreds of times.
    process.env.NODE_COMPILE_CACHE = join(root, "node_modules", ".cache", "node");
    check("vitest", ["run"]);
    await tasks.e2e();
  },
  async reference() {
    const [folder, ...filters] = args;
    if (!folder || !existsSync(folder)) fail("Name the folder of reference data: npm run test:reference -- DIR", 2);
    install();
    await buildCli();
    check("vitest", ["run", "--mode", "reference", ...filters], { SHARED_DIR: resolve(folder) });
  },
  async bench() {
    const all = readdirSync(join(root, "bench")).flatMap((file) => (file.endsWith(".ts") ? [file.slice(0, -3)] : []));
    const [name, ...benchArgs] = args;
    if (name && !all.includes(name)) fail(`The benchmarks are: ${all.join(", ")}.`, 2);
    await build();
    for (const each of name ? [name] : all) {
      console.log(`\n${each}`);
      const paths = benchArgs.map((arg) => (existsSync(arg) ? resolve(arg) : arg));
      check("tsx", [join("bench", `${each}.ts`), ...paths]);
    }
  },
  async screenshots() {
    await build();
    await ensureBrowser();
    check("tsx", [join("e2e", "screenshots.ts")]);
  },
  async e2e() {
    await build();
    await ensureBrowser();
    check("playwright", ["test", ...args]);
  },
  async "git-install"() {
    install();
    await ensureBrowser();
    check("playwright", ["test", ...args], { E2E_FILES: "git-install.ts" });
  },
};

await tasks[task]();
