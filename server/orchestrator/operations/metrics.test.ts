import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test, vi } from "vitest";
import { ALERT_KINDS } from "@/server/observability/alerts/alerts";
import { HOUR_MS } from "@/server/platform/durations";
import { promisePulse } from "@/server/platform/process-name";
import { projectRoot } from "@/server/platform/project-root";
import { testDatabase } from "@/server/testing/database";
import { testDesk } from "@/server/testing/desk";
import { metricsText } from "./metrics";
import { whileWatching } from "./watch";

const RULES = join(projectRoot(), "docs/monitoring/alerts.yaml");
const rules = readFileSync(RULES, "utf8");
const dashboard = readFileSync(join(projectRoot(), "docs/monitoring/dashboard.json"), "utf8");

const scratch = mkdtempSync(join(tmpdir(), "countersign-metrics-"));
vi.stubEnv("COUNTERSIGN_DRAIN", join(scratch, "drain"));
promisePulse();
const { db, drop } = await testDatabase();
afterAll(() => drop().then(() => rmSync(scratch, { recursive: true })));

await testDesk({ db });
const metrics = await whileWatching(db, "worker", () => metricsText(db, Date.now()));

test("a silent desk shows as stale", async () => {
  expect(metrics).toContain('countersign_heartbeat_stale{desk="test"} 0');
  expect(await metricsText(db, Date.now() + HOUR_MS)).toContain('countersign_heartbeat_stale{desk="test"} 1');
});

test("the rules and the dashboard name only metrics that exist, and the rules cover every alert", () => {
  for (const name of new Set((rules + dashboard).match(/countersign_\w+/g))) expect(metrics).toContain(`\n${name}{`);
  expect(ALERT_KINDS.filter((kind) => !rules.includes(kind))).toEqual(["stale-heartbeat"]);
});

function promtool(args: string[], input?: string) {
  const { status, stdout, stderr } = spawnSync("promtool", args, { input, encoding: "utf8" });
  return status === 0 ? "passed" : `${stdout}${stderr}`;
}

function saved(contents: object) {
  const file = join(scratch, "given.yaml");
  writeFileSync(file, JSON.stringify(contents));
  return file;
}

const hasPromtool = promtool(["--version"]) === "passed";
if (!hasPromtool) process.stderr.write("SKIPPED: the checks of metrics and rules, as `promtool` is not on the PATH.\n");

describe.skipIf(!hasPromtool)("promtool", () => {
  test("accepts the metrics and the rules", () => {
    expect(promtool(["check", "metrics"], metrics)).toBe("passed");
    expect(promtool(["check", "rules", RULES])).toBe("passed");
  });

  test("accepts the dashboard's queries", () => {
    const panels: { title: string; targets: { expr: string }[] }[] = JSON.parse(dashboard).panels;
    const asRules = panels.map(({ targets }, index) => ({ record: `panel_${index}`, expr: targets[0].expr }));
    expect(promtool(["check", "rules", saved({ groups: [{ name: "panels", rules: asRules }] })])).toBe("passed");
  });

  test("fires the heartbeat rule once a desk is stale", () => {
    const alertname = "CountersignStaleHeartbeat";
    const alert = {
      exp_labels: { severity: "critical", desk: "test" },
      exp_annotations: { summary: "test has no heartbeat" },
    };
    const trial = {
      interval: "1m",
      input_series: [{ series: 'countersign_heartbeat_stale{desk="test"}', values: "0 0 1" }],
      alert_rule_test: [
        { eval_time: "1m", alertname, exp_alerts: [] },
        { eval_time: "2m", alertname, exp_alerts: [alert] },
      ],
    };
    expect(promtool(["test", "rules", saved({ rule_files: [RULES], tests: [trial] })])).toBe("passed");
  });
});
