// The council's backtest, through the command line, beside the peers on the same Postgres.
// npm run bench -- backtest [DATA_FOLDER]; with no folder it runs on a simulated market of 22 stocks and six years.
import { join, resolve } from "node:path";
import postgres from "postgres";
import { round } from "@/server/platform/numbers";
import { countersign } from "./support/cli";
import { PEERS, runPeer } from "./support/peers";
import { withScratchHome } from "./support/scratch";

async function storedBytes(url: string): Promise<number> {
  const sql = postgres(url, { max: 1 });
  const [row] = await sql`
    select current_setting('fsync') as fsync, sum(pg_total_relation_size(oid))::float8 as bytes from pg_class
    where relkind = 'r' and relnamespace = 'public'::regnamespace`;
  await sql.end();
  if (row?.fsync !== "on") throw new Error("fsync is off");
  return row.bytes;
}

await withScratchHome(async (home, url) => {
  const given = process.argv[2];
  const folder = given ? resolve(given) : join(home, "market");
  if (!given)
    countersign(home, "market", "generate", "--out", folder, "--symbols", "22", "--years", "6", "--seed", "1");

  const peers = Object.entries(PEERS).map(([name, inFlight]) => ({ name, ...runPeer(name, inFlight, url) }));
  const { stdout, peakMb } = countersign(home, "backtest", "--data", folder, "--json");
  const { decisions, seconds } = JSON.parse(stdout);
  const own = { name: "countersign", perSecond: decisions / seconds, bytesEach: (await storedBytes(url)) / decisions };

  const row = ({ name, perSecond, bytesEach }: typeof own): [string, object] => [
    name,
    { "decisions/s": Math.round(perSecond), "kB each": round(bytesEach / 1000, 2) },
  ];
  console.table(Object.fromEntries([...peers, own].map(row)));
  const fastest = Math.max(...peers.map(({ perSecond }) => perSecond));
  console.log(
    `${round(own.perSecond / fastest, 1)}× the fastest peer, over ${decisions} decisions, with a peak of ${peakMb} MB.`,
  );
});
