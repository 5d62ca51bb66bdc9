import { policyLoads } from "@/db/schema/policy-loads";
import { PolicyLoaded } from "@/server/governance/gates/policy-in-force";
import { defineReadModel } from "./rows";

export const policyLoadRows = defineReadModel(policyLoads, { key: "seq" }, (on) => {
  on(PolicyLoaded, (rows, { seq, time, payload: { version } }) => rows.insert({ seq, time, version }));
});
