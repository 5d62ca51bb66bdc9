import { once } from "node:events";
import { readdirSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "./support/own-product";

test("serve answers on the port it printed, and stop ends it and the database", async ({ own: product, request }) => {
  expect((await request.get(`${product.url}/api/health`)).status()).toBe(200);
  expect(product.firstRunUrl).toContain(product.url);

  const second = await product.cli(["serve", "--port", new URL(product.url).port]);
  expect(second).toMatchObject({ status: 1, stdout: "" });
  expect(second.stderr).toMatch(/^error: Port \d+ is already in use.*\n$/);

  const stop = await product.cli(["stop", "--json"]);
  expect(JSON.parse(stop.stdout)).toEqual({ stopped: { server: true, database: true } });
  expect((await product.server.done).status).toBe(0);
  expect(readdirSync(join(product.home, "postgres", "data"))).not.toContain("postmaster.pid");
  expect((await product.cli(["stop"])).stdout).toBe("Nothing was running.\n");
});

test("SIGTERM ends the server cleanly while a request is still open", async ({ own: product }) => {
  const { hostname, port } = new URL(product.url);
  const socket = connect(Number(port), hostname).on("error", () => {});
  socket.write(`POST /api/auth/callback/credentials HTTP/1.1\r\nHost: ${hostname}:${port}\r\n`);
  socket.write("Content-Length: 10\r\nExpect: 100-continue\r\n\r\n");
  await once(socket, "data");

  product.server.child.kill("SIGTERM");
  expect((await product.server.done).status).toBe(0);
});

test("after kill -9, stop finds no server", async ({ own: product }) => {
  product.server.child.kill("SIGKILL");
  await product.server.done;
  const stop = await product.cli(["stop", "--json"]);
  expect(JSON.parse(stop.stdout)).toEqual({ stopped: { server: false, database: true } });
});
