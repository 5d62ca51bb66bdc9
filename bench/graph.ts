// An event with ten thousand descendants: its graph in a real browser, and its trace.
// npm run bench -- graph
import { median } from "simple-statistics";
import { closeDatabase, openDatabase } from "@/db/connect";
import { wideDecision } from "@/server/testing/decisions";
import { testDesk } from "@/server/testing/desk";
import { addPerson } from "@/server/testing/people";
import { load, signedInPage, withBrowser } from "./console/browser";
import { apiOf, cookieOf, serve } from "./console/install";
import { GRAPH } from "./console/pages";
import { timed } from "./console/timing";
import { withScratchHome } from "./support/scratch";

const SAMPLES = 9;
const DESCENDANTS = 10_000;

async function medianMs(work: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  while (times.length < SAMPLES) times.push(await timed(work));
  return Math.round(median(times));
}

await withScratchHome(async (home, databaseUrl) => {
  process.env.COUNTERSIGN_HOME = home;
  const db = await openDatabase(databaseUrl);
  await addPerson(db, "reviewer", ["reviewer"], "restricted");
  // With a paper desk there already, the server makes none to run beside the measurement.
  const id = `wide.${await wideDecision(await testDesk({ db, name: "wide" }), DESCENDANTS)}`;
  await db.$client`update desks set archived_at = now()`;
  const install = { home, db, events: DESCENDANTS, url: "" };
  await serve(install);
  const cookie = await cookieOf(install, "reviewer");
  await withBrowser(async (browser) => {
    const page = await signedInPage(browser, install, cookie);
    const shown = await medianMs(() => load(page, `/decisions/${id}`, GRAPH));
    const traced = await medianMs(() => apiOf(install, cookie).decisions.trace.query({ id }));
    console.log(`An event with ${DESCENDANTS} descendants: on screen in ${shown} ms, traced forward in ${traced} ms.`);
  });
  await closeDatabase(db);
});
