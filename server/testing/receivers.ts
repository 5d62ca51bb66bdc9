import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { listenLocally } from "./listen";

/** A webhook on this machine. It answers with `status`, which a test may change. */
export async function startWebhook() {
  const server = createServer(async (request, response) => {
    hook.received.push({ headers: request.headers, body: await text(request) });
    response.writeHead(hook.status, { location: "/elsewhere" }).end();
  });
  const { url, close } = await listenLocally(server);
  const hook = {
    url: `${url}/secret-path`,
    status: 200,
    received: [] as { headers: IncomingHttpHeaders; body: string }[],
    stop: close,
  };
  return hook;
}

/** A mail server on this machine, with no TLS, that takes one password. */
export async function startMailServer(password: string) {
  const received: { to: string[]; message: string }[] = [];
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    allowInsecureAuth: true,
    onAuth: (given, _, done) =>
      given.password === password ? done(null, { user: given.username }) : done(new Error(`Wrong: ${given.password}`)),
    async onData(stream, { envelope }, done) {
      received.push({ to: envelope.rcptTo.map(({ address }) => address), message: await text(stream) });
      done();
    },
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { port: (server.server.address() as AddressInfo).port, received, stop: () => server.close() };
}
