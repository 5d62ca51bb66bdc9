import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AwsClient } from "aws4fetch";
import { vi } from "vitest";

export const hasSeaweedFs = spawnSync("weed", ["version"]).status === 0;

const SERVICES = ["s3", "master", "volume", "filer"];

async function freePorts(count: number) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** A real S3 server of its own, on loopback. */
export async function startSeaweedFs() {
  const folder = mkdtempSync(join(tmpdir(), "countersign-s3-"));
  const keys = { accessKeyId: "test", secretAccessKey: "test secret" };
  const credentials = [{ accessKey: keys.accessKeyId, secretKey: keys.secretAccessKey }];
  writeFileSync(
    join(folder, "s3.json"),
    JSON.stringify({ identities: [{ name: "test", credentials, actions: ["Admin"] }] }),
  );

  const ports = await freePorts(2 * SERVICES.length);
  const options = [
    ...SERVICES.flatMap((name, place) => [
      `-${name}.port=${ports[2 * place]}`,
      `-${name}.port.grpc=${ports[2 * place + 1]}`,
    ]),
    ...["-s3", "-s3.config=s3.json", "-s3.port.iceberg=0", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", `-dir=${folder}`],
    `-s3.localSocket=${folder}/s3.sock`,
    `-filer.localSocket=${folder}/filer.sock`,
    ...["-master.peers=none", "-master.telemetry=false", "-master.volumeSizeLimitMB=32", "-volume.max=64"],
  ];
  const server = spawn("weed", ["server", ...options], { cwd: folder, stdio: "ignore" });
  const exited = once(server, "exit");
  async function stop() {
    server.kill("SIGKILL");
    await exited;
    rmSync(folder, { recursive: true });
  }

  const endpoint = `http://127.0.0.1:${ports[0]}`;
  const client = new AwsClient({ ...keys, service: "s3", region: "us-east-1", retries: 0 });
  const send = (path: string, request?: RequestInit) => client.fetch(`${endpoint}/${path}`, request);
  const isUp = () =>
    send("").then(
      ({ ok }) => ok,
      () => false,
    );
  await vi
    .waitUntil(isUp, { timeout: 50_000, interval: 200 })
    .catch((error) => stop().then(() => Promise.reject(error)));
  return { settings: { ...keys, endpoint, region: "us-east-1", sessionToken: undefined }, send, stop };
}
