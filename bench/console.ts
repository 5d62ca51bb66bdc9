// Every query, page and REST read with 50,000 events and with five million, live updates to 200 people, and a restart.
// npm run bench -- console [FOLDER [PATTERN]]
// The two homes are kept in FOLDER for the next run. PATTERN picks parts or cases, such as "live" or "queries desks".
import { mkdirSync } from "node:fs";
import { closeDatabase } from "@/db/connect";
import { removeHome, scratchHome } from "@/server/testing/scratch-home";
import { loadsIn, withBrowser } from "./console/browser";
import { ACTS, QUERIES, RENDERS, REST } from "./console/calls";
import { type Install, openInstall, serve, stop } from "./console/install";
import { timeLive } from "./console/live";
import { timeRestart } from "./console/restart";
import { type Subjects, subjectsOf } from "./console/subjects";
import { type Case, compare } from "./console/timing";

const [kept, pattern = ""] = process.argv.slice(2);
const folder = kept ?? scratchHome();
mkdirSync(folder, { recursive: true });
const isWanted = (name: string): boolean => new RegExp(pattern).test(name);

const installs: Install[] = [];

async function running(size: number): Promise<Subjects> {
  const install = await openInstall(folder, size);
  installs.push(install);
  await serve(install);
  return subjectsOf(install);
}

try {
  const pair = { small: await running(50_000), large: await running(5_000_000) };
  console.log(`Small has ${pair.small.install.events} events, and large ${pair.large.install.events}.`);
  const part = (title: string, cases: Case[], samples: number): Promise<void> =>
    compare(
      title,
      cases.filter(({ name }) => isWanted(`${title} ${name}`)),
      samples,
      pair,
    );

  await part("queries", QUERIES, 100);
  await part("rest", REST, 100);
  await part("renders", RENDERS, 60);
  await part("acts", ACTS, 10);
  await withBrowser((browser) => part("browser", loadsIn(browser), 2));
  if (isWanted("live")) await withBrowser((browser) => timeLive(browser, pair.large));
  if (isWanted("restart")) {
    const rows = [];
    for (const subjects of [pair.small, pair.large, pair.large, pair.large]) rows.push(await timeRestart(subjects));
    console.log("\nA restart: milliseconds");
    console.table(rows);
  }
} finally {
  for (const install of installs) {
    await closeDatabase(install.db);
    await (kept ? stop(install) : removeHome(install.home));
  }
  if (!kept) await removeHome(folder);
}
