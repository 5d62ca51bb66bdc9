import type { ChainHead } from "./chain";
import { Broken, entriesNamed, type Finding, findingOf } from "./finding";
import { Frontier, type Span, type TreeHead } from "./merkle";
import { ChainCheck } from "./verify-chain";
import { type EventSource, type Pages, SealCheck } from "./verify-events";

/** A log as of one moment, wherever it is kept. */
export interface LogSource {
  name: string;
  entries: Pages<string>;
  /** Where the log says that it ends. */
  head?: ChainHead;
  /** What a checkpoint vouches for. Its signature is the caller's to check. */
  signed?: TreeHead;
  /** Narrows down where a log was rewritten, once that is certain. */
  locateRewrite?(signed: TreeHead): Promise<Span | undefined>;
  events?: EventSource;
  /** Called after each page of entries. It may throw to cancel. */
  onProgress?(entries: number): Promise<void> | void;
}

export interface LogCheck {
  /** How many were read before the end, or the finding. */
  entries: number;
  events: number;
  finding: Finding | null;
}

/** Checks the chain, the signed root and the events that the entries seal, in one pass and constant memory. */
export async function verifyLog(log: LogSource): Promise<LogCheck> {
  const { name, head, signed } = log;
  const chain = new ChainCheck(name);
  const tree = new Frontier();
  const seals = log.events && new SealCheck(name, log.events);

  const finding = await findingOf(async () => {
    for await (const page of log.entries) {
      for (const line of page) {
        const { entry, leaf } = chain.next(line);
        if (seals) await seals.next(entry);
        if (signed && tree.size < signed.size) tree.add(leaf);
      }
      await log.onProgress?.(chain.size);
    }
    if (signed) {
      chain.assertReaches(signed.size, "the signed checkpoint");
      if (tree.root !== signed.root) throw rewritten(signed, await log.locateRewrite?.(signed));
    }
    if (head) chain.assertEndsAt(head);
    await seals?.assertAllSealed();
  });
  return { entries: chain.size, events: seals?.count ?? 0, finding };
}

function rewritten({ size }: TreeHead, hint: Span | undefined): Broken {
  const problem = `The first ${size} entries do not give the root that was signed, so the log was rewritten.`;
  if (!hint) return new Broken(entriesNamed(0, size - 1), problem);
  return new Broken(entriesNamed(hint.start, hint.end - 1), `${problem} The unsigned block hashes point here.`);
}
