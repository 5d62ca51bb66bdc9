import { Readable } from "node:stream";
import { ZipFile } from "yazl";

export type Content = AsyncIterable<Buffer | string> | Iterable<Buffer | string>;

/** A zip file of any size. Each content is read only when its turn comes, and as fast as the result is. */
export async function* zipOf(files: Record<string, Content>): AsyncGenerator<Buffer> {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  let source: Readable | undefined;
  const fail = (error: Error): void => void output.destroy(error);
  for (const [name, content] of Object.entries(files)) {
    // Much of what we store is hashes, which no higher level would shrink.
    zip.addReadStreamLazy(name, { compressionLevel: 1, mode: 0o100600 }, (take) => {
      source = Readable.from(content, { objectMode: false }).on("error", fail);
      take(null, source);
    });
  }
  zip.on("error", fail).end();
  yield* output.on("close", () => source?.destroy());
}
