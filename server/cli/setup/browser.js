import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { attempt, fail, root, toolPath } from "./run.js";

/** The same engine without a browser's own windows, so it is smaller and opens pages sooner. */
const SHELL = "chromium-headless-shell";
const NAMES = [SHELL, "chromium", "chromium-browser", "google-chrome-stable", "google-chrome"];
const MAC_APPS = ["Google Chrome", "Chromium"].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);
const UNPACKED = join(root, "node_modules", ".cache", "chromium");
const UNPACKED_LAUNCHER = join(UNPACKED, "chromium");
const DOWNLOAD_WAIT_MS = 300_000;

/** @returns {Promise<string | undefined>} the path of a Chromium or Chrome that runs on this machine */
export async function findBrowser() {
  const { chromium } = await import("@playwright/test");
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  // Being there is not enough: Ubuntu's is a stub that asks for a snap, and a download may lack its libraries.
  return [process.env.CHROME_PATH, ...onPath, ...MAC_APPS, chromium.executablePath(), UNPACKED_LAUNCHER].find(
    (path) => path && existsSync(path) && attempt(path, ["--version"], { stdio: "ignore" }),
  );
}

export async function ensureBrowser() {
  const fromSystem = process.getuid?.() === 0 ? installPackage : unpackPackage;
  for (const obtain of [fromSystem, download]) {
    if (await findBrowser()) return;
    obtain();
  }
  if (!(await findBrowser())) fail("The browser tests need Chromium or Chrome. Install one, or set CHROME_PATH.");
}

function download() {
  console.error("Downloading Playwright's Chromium…");
  attempt(toolPath("playwright"), ["install", "--no-shell", "chromium"], { timeout: DOWNLOAD_WAIT_MS });
}

function installPackage() {
  console.error("Installing the system's chromium package…");
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  attempt("apt-get", ["update", "-qq"]);
  if (attempt("apt-get", ["install", "-qq", "--no-install-recommends", SHELL, "fonts-liberation"], { env })) return;
  attempt("dnf", ["install", "-y", "chromium"]);
}

/** Without root, the package and the libraries it lacks are unpacked under node_modules instead. */
function unpackPackage() {
  console.error("Unpacking the system's chromium package…");
  const state = join(UNPACKED, "apt");
  const archives = join(state, "archives");
  for (const folder of ["lists", "archives"]) mkdirSync(join(state, folder, "partial"), { recursive: true });
  const apt = [
    "-qq",
    "-o",
    `Dir::State::lists=${state}/lists`,
    "-o",
    `Dir::Cache=${state}`,
    "-o",
    "Debug::NoLocking=1",
  ];
  attempt("apt-get", [...apt, "update"]);
  const fetch = ["install", "--download-only", "--reinstall", "--no-install-recommends"];
  if (!attempt("apt-get", [...apt, ...fetch, SHELL, "chromium-common", "fonts-liberation"])) return;

  const packages = readdirSync(archives).filter((name) => name.endsWith(".deb"));
  for (const name of packages) attempt("dpkg-deb", ["--extract", join(archives, name), UNPACKED]);
  rmSync(state, { recursive: true });
  writeFileSync(UNPACKED_LAUNCHER, LAUNCHER, { mode: 0o755 });
}

const LAUNCHER = `#!/bin/sh
here=$(dirname "$0")
libraries=$(uname -m)-linux-gnu
export LD_LIBRARY_PATH="$here/usr/lib/$libraries:$here/usr/lib/$libraries/pulseaudio:$here/lib/$libraries"
export FONTCONFIG_PATH="$here/etc/fonts:/etc/fonts" XDG_DATA_HOME="$here/usr/share"
exec "$here/usr/lib/chromium/${SHELL}" "$@"
`;
