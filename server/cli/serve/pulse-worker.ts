import { setTimeout as sleep } from "node:timers/promises";
import { workerData } from "node:worker_threads";
import { connect } from "@/db/connect";
import { PULSE_EVERY_MS, pulseOn } from "@/db/frozen-peers";
import { log } from "@/server/platform/log";

const pulse = pulseOn(connect(workerData as string, { max: 1 }));

for (; ; await sleep(PULSE_EVERY_MS)) {
  // An outage is reported by whatever it stops.
  for (const name of await pulse().catch(() => []))
    log("warn", "A frozen process was cut off from the database", { name });
}
