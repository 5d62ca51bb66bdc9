import { Readable } from "node:stream";

const TYPES = { csv: "text/csv; charset=utf-8", json: "application/json", zip: "application/zip" };

/** Sends a file as fast as its reader takes it. A failure on the way breaks the connection, so a cut file never looks whole. */
export function download(
  name: string,
  type: keyof typeof TYPES,
  parts: AsyncIterable<string | Uint8Array> | string[],
): Response {
  const headers = {
    "content-type": TYPES[type],
    "content-disposition": `attachment; filename="${encodeURIComponent(name)}.${type}"`,
    "cache-control": "no-store",
  };
  return new Response(Readable.toWeb(Readable.from(parts, { objectMode: false })) as ReadableStream, { headers });
}

export function downloadJson(name: string, value: object): Response {
  return download(name, "json", [`${JSON.stringify(value, null, 2)}\n`]);
}
