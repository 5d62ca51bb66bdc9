import { spawn } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { projectRoot } from "@/server/platform/project-root";

export interface CliOptions {
  env?: Record<string, string | undefined>;
  stdin?: string;
  /** An installed program to run instead, from outside the checkout. */
  installed?: string;
}

/** Starts the built command line (`npm run build`). `output` grows as it prints, and `done` settles when it exits. */
export function startCli(args: string[], { env, stdin, installed }: CliOptions = {}) {
  const program = join(projectRoot(), "dist", "countersign.js");
  // Playwright forces colour, of which Node warns on standard error where NO_COLOR is set.
  const options = { env: { ...process.env, FORCE_COLOR: undefined, ...env } };
  const child = installed
    ? spawn(installed, args, { ...options, cwd: tmpdir() })
    : spawn(process.execPath, [program, ...args], options);
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  child.stdin.end(stdin);
  const done = once(child, "close").then(([status]) => ({ status: status as number | null, ...output }));
  return { child, output, done };
}

export function runCli(args: string[], options?: CliOptions) {
  return startCli(args, options).done;
}
