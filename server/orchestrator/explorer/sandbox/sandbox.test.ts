import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { COMPENSATIONS, SAGA_STEPS, SAMPLE_LOG_SIZE, TAMPERINGS } from "@/server/orchestrator/explorer/names";
import { tryCrossing } from "./cross";
import { gateSchema, tryGate } from "./gate";
import { tryPublishing } from "./publish";
import { trySaga } from "./saga";
import { tryTampering } from "./tamper";

test("the mesh says which stage stops each agent", () => {
  const reached = (trial: object) => {
    const { agents } = tryPublishing({ event: "news", classification: "public", hypothetical: false, ...trial });
    return Object.fromEntries(agents.map(({ id, reached }) => [id, reached]));
  };
  expect(reached({})).toMatchObject({ sentiment: "matched", technical: "tags", bull: "domain" });
  expect(reached({ event: "step" })).toMatchObject({ saga: "matched", risk: "custom" });
  expect(reached({ classification: "confidential" }).sentiment).toBe("clearance");
  expect(reached({ hypothetical: true }).sentiment).toBe("kind");
});

test("an event crosses only where both contracts allow, and each post is a new version", () => {
  const trial = { from: "portfolio", to: "risk", domain: "intent", scores: [0.1, 0.5] as number[] } as const;
  expect(tryCrossing(trial)).toMatchObject({
    barrier: null,
    boards: ["portfolio", "risk"],
    versions: [
      { version: 1, supersedes: null, score: 0.1 },
      { version: 2, supersedes: 1, score: 0.5 },
    ],
  });
  expect(tryCrossing({ ...trial, to: "execution" }).barrier).toBe("ingress");
  expect(tryCrossing({ ...trial, domain: "order" })).toMatchObject({ barrier: "egress", boards: ["portfolio"] });
});

describe("the saga", () => {
  const compensations = {
    approve: "inverse",
    size: "confirmed",
    send: "forward",
    settle: "partial",
    verify: "escalate",
  } as const;
  const trial = {
    failing: "settle",
    compensations,
    partlyDone: false,
    riskConfirms: true,
    personAccepts: false,
  } as const;

  test.each([
    [{}, "compensated"],
    [{ failing: null }, "completed"],
    [{ failing: "send" }, "completed"],
    [{ partlyDone: true }, "partial"],
    [{ riskConfirms: false }, "incident"],
    [{ failing: "verify", personAccepts: true }, "completed"],
  ] as const)("with %o ends as %s", (change, end) => {
    expect(trySaga({ ...trial, ...change }).end).toBe(end);
  });

  test("ends whatever is chosen, and a rollback leaves memory as it was", async () => {
    const way = fc.constantFrom(...COMPENSATIONS);
    const trials = fc.record({
      failing: fc.constantFrom(...SAGA_STEPS),
      compensations: fc.record({ approve: way, size: way, send: way, settle: way, verify: way }),
      partlyDone: fc.boolean(),
      riskConfirms: fc.boolean(),
      personAccepts: fc.boolean(),
    });
    const reverts = fc.property(trials, (chosen) => {
      const { end, moves } = trySaga(chosen);
      if (end === "compensated") expect(moves.at(-1)).toMatchObject({ caution: 0, size: 0.8 });
    });
    await fc.assert(reverts, { seed: 1, numRuns: 500 });
  });
});

describe("the gate", () => {
  const trial = { level: 2, share: 0.04, confidence: 0.8, halted: false, violations: 0 };

  test.each([
    [{}, "allow"],
    [{ share: 0.01 }, "allow"],
    [{ share: 0.08 }, "escalate"],
    [{ share: 0.2 }, "deny"],
    [{ confidence: 0.1 }, "deny"],
    [{ halted: true }, "deny"],
    [{ level: -1 }, "deny"],
  ])("with %o says %s", (change, verdict) => {
    expect(tryGate({ ...trial, ...change }).verdict).toBe(verdict);
  });

  test("takes a level at the third violation, and the same order then needs a person", () => {
    expect(tryGate({ ...trial, violations: 2 })).toMatchObject({
      violations: 2,
      level: 2,
      flagged: false,
      verdict: "allow",
    });
    expect(tryGate({ ...trial, violations: 3 })).toMatchObject({
      violations: 3,
      level: 1,
      flagged: true,
      verdict: "escalate",
    });
    expect(gateSchema.safeParse({ ...trial, violations: 4 }).success).toBe(false);
  });
});

test("every tampering with every entry is found, and an erasure changes no hash", async () => {
  for (const tampering of TAMPERINGS) {
    for (let entry = 0; entry < SAMPLE_LOG_SIZE; entry++) {
      const { finding } = await tryTampering({ tampering, entry, erased: false });
      expect(finding === null, `${tampering} ${entry}`).toBe(tampering === "none");
    }
  }
  const before = await tryTampering({ tampering: "none", entry: 0, erased: false });
  expect(before.note.text).toContain("operator@example.com");
  expect(await tryTampering({ tampering: "none", entry: 0, erased: true })).toEqual({
    ...before,
    note: { ...before.note, text: null },
  });
});
