import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { projectRoot } from "@/server/platform/project-root";
import { flatMarket } from "@/server/testing/market";
import { Market } from "@/server/trading/market/market";
import { marketTools } from "./market-tools";
import { mcpToolbox } from "./mcp";
import { readAnswer } from "./read-answer";
import { modelSettings } from "./settings";
import { entryOf } from "./transcript";

describe("the settings", () => {
  it("take a name with colons in it, and no model at all", () => {
    const env = { COUNTERSIGN_MODEL: "Compatible:llama3.1:8b", COUNTERSIGN_MODEL_URL: "http://127.0.0.1:11434/v1" };
    expect(modelSettings(env)).toMatchObject({ provider: "compatible", name: "llama3.1:8b", judges: false });
    expect(modelSettings({ COUNTERSIGN_MODEL: "" })).toBeUndefined();
  });

  it.each([
    [{ COUNTERSIGN_MODEL: "gpt-5" }, "must be openai:NAME"],
    [{ COUNTERSIGN_MODEL: "anthropic:some" }, "set ANTHROPIC_API_KEY"],
    [{ COUNTERSIGN_MODEL: "compatible:some" }, "set COUNTERSIGN_MODEL_URL"],
    [{ COUNTERSIGN_MODEL: "compatible:some", COUNTERSIGN_MODEL_URL: "http://a:b@127.0.0.1" }, "no user or password"],
    [{ COUNTERSIGN_MODEL: "openai:some", COUNTERSIGN_MODEL_TIMEOUT: "soon" }, "number of seconds"],
    [{ COUNTERSIGN_MODEL: "openai:some", COUNTERSIGN_MODEL_COUNCIL: "sizer" }, "may name only fundamental"],
  ])("refuse %j and say why", (env, message) => {
    expect(() => modelSettings(env)).toThrow(message);
  });
});

it("reads an answer the same bare, fenced, in prose or after thinking aloud", async () => {
  const schema = z.object({ text: z.string() });
  const wraps = [
    (json) => json,
    (json) => `Here:\n\`\`\`json\n${json}\n\`\`\``,
    (json) => `Here: ${json}. Enjoy.`,
    (json) => `<think>{a}</think>${json}`,
  ];
  const property = fc.property(fc.string(), fc.constantFrom(...wraps), (text, wrap) => {
    expect(readAnswer(wrap(JSON.stringify({ text })), schema)).toEqual({ output: { text } });
  });
  await fc.assert(property, { seed: 1 });
  expect(readAnswer("I would rather not.", schema)).toEqual({ errors: ["The answer holds no JSON object."] });
});

it("records no secret, and nothing that Postgres would refuse", async () => {
  const { errors } = await entryOf("check", () => ({ errors: ["open-sesame \0 \ud83d 🙂"] }), ["open-sesame"]);
  expect(errors).toEqual(["[hidden] � � 🙂"]);
});

it("gives tools nothing that was unknown on the day", async () => {
  const data = flatMarket({ bar: (_, day) => 100 + day });
  const days = [...new Set(data.bars.map(({ date }) => date))];
  const story = (day) => ({
    knownAt: days[day],
    date: days[day],
    symbol: "AAA",
    source: "wire",
    sentiment: 0,
    count: null,
    headline: `Day ${day}`,
    url: null,
  });
  const tools = marketTools(new Market({ ...data, news: [story(10), story(11)] }), days[10]);
  const call = async (name, input) => (await tools.find((tool) => tool.name === name).call(input)).result;
  expect(await call("get_prices", { tickers: ["AAA"] })).toMatchObject([{ price: 110 }]);
  expect(await call("get_news", { ticker: "AAA" })).toMatchObject([{ headline: "Day 10" }]);
  await expect(call("get_news", { ticker: "ZZZ" })).rejects.toThrow("No such ticker");
});

it("offers every tool of an MCP server outside a replay, and hides the clock's parameter within one", async () => {
  const closing = new AbortController();
  onTestFinished(() => closing.abort());
  const args = [join(projectRoot(), "server/testing/mcp-server.js")];
  const env = { SEARCH_KEY: "open-sesame", MODE: "research" };
  const toolbox = mcpToolbox({ web: { command: process.execPath, args, env } }, closing.signal);
  expect((await toolbox.tools(null)).map(({ name }) => name)).toEqual(["web_archive", "web_today"]);
  expect(JSON.stringify(await toolbox.tools("2021-01-04"))).not.toContain("as_of");
  expect(toolbox.secrets).toEqual(["open-sesame"]);
});
