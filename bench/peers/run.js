// DATABASE_URL=postgres://… node run.js <peer> <seconds> <decisions in flight>
// Runs one peer in a closed loop, in the schema `peers`, and prints one line of JSON.
import assert from "node:assert/strict";
import postgres from "postgres";
import { agent, runStages, STEPS } from "./workload.js";

const PEERS = {
  "langgraph-exit": ["./langgraph.js", { durability: "exit" }],
  "langgraph-sync": ["./langgraph.js", { durability: "sync" }],
  dbos: ["./dbos.js", {}],
};
const WARM_UP_SECONDS = 3;
const schema = "peers";

const [name, seconds, inFlight] = process.argv.slice(2);
const [file, options] = PEERS[name];
const url = process.env.DATABASE_URL;
Object.assign(process.env, { LANGSMITH_TRACING: "false", LANGCHAIN_TRACING_V2: "false", DO_NOT_TRACK: "1" });

const sql = postgres(url, { max: 1, onnotice() {} });
await sql`drop schema if exists ${sql(schema)} cascade`;
await sql`checkpoint`;
// DBOS wants a host in the URL, even when its `host` parameter names a socket.
const peerUrl = url.replace("@/", "@localhost/");
const peer = await (await import(file)).open({ url: peerUrl, schema, sql, poolSize: 16, ...options });

let decisions = 0;
async function load(duration) {
  const latencies = [];
  const start = performance.now();
  const decideUntilDone = async () => {
    for (let began = start; began < start + duration * 1000; began = performance.now()) {
      await peer.decide(++decisions);
      latencies.push(performance.now() - began);
    }
  };
  await Promise.all(Array.from({ length: Number(inFlight) }, decideUntilDone));
  return { elapsed: (performance.now() - start) / 1000, latencies: Float64Array.from(latencies).sort() };
}

// A peer must give the plain function's answer, and have stored every step at the end.
assert.deepEqual(await peer.decide(++decisions), await runStages((step, inputs) => agent(step, 1, inputs)));
await load(WARM_UP_SECONDS);
const { elapsed, latencies } = await load(Number(seconds));
assert.equal(await peer.storedSteps(), decisions * STEPS.length);

const [{ bytes }] = await sql`
  select sum(pg_total_relation_size(oid))::float8 as bytes from pg_class
  where relkind = 'r' and relnamespace = ${schema}::text::regnamespace`;
const medianMs = latencies[Math.floor(latencies.length / 2)];
console.log(JSON.stringify({ perSecond: latencies.length / elapsed, medianMs, bytesEach: bytes / decisions }));
await peer.close();
await sql`drop schema ${sql(schema)} cascade`;
process.exit(0);
