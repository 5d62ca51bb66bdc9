// What it costs to route one event, with few and with many subscriptions that have nothing to do with it.
import { median } from "simple-statistics";
import type { DeskEvent } from "@/server/mesh/event";
import { Mesh } from "@/server/mesh/mesh";
import type { Route } from "@/server/mesh/subscription";
import { round } from "@/server/platform/numbers";

const EVENTS = 200_000;
const ROUNDS = 7;

/** Half of the unrelated ones are in other domains, and half in the event's own domain under other tags. */
function meshWith(unrelated: number): Mesh<Route> {
  const mesh = new Mesh<Route>();
  const subscribe = (domain: string, tag: string): void =>
    mesh.subscribe({ clearance: "restricted", filter: { domain, tags: [tag] } });
  for (let index = 0; index < unrelated; index++) subscribe(index % 2 ? `domain ${index}` : "market", `tag ${index}`);
  for (let index = 0; index < 5; index++) subscribe("market", "price");
  return mesh;
}

function nanosecondsEach(mesh: Mesh<Route>): number {
  const event = {
    domain: "market",
    tags: ["price"],
    kind: "perception",
    classification: "public",
  } as unknown as DeskEvent;
  const started = performance.now();
  for (let count = 0; count < EVENTS; count++) if (mesh.match(event).length !== 5) throw new Error("Misrouted");
  return ((performance.now() - started) * 1e6) / EVENTS;
}

const meshes = [meshWith(100), meshWith(10_000)];
const rounds = Array.from({ length: ROUNDS }, () => meshes.map(nanosecondsEach));
const [few = 0, many = 0] = meshes.map((_, index) => median(rounds.map((times) => times[index] ?? 0)));
console.table({ "100 unrelated": { ns: Math.round(few) }, "10,000 unrelated": { ns: Math.round(many) } });
console.log(`Routing costs ${round(many / few, 2)}× as much with 10,000 unrelated subscriptions as with 100.`);
