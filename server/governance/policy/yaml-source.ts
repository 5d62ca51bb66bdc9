import { Composer, type CST, type Document, isMap, isNode, isScalar, Lexer, Parser, visit, type YAMLError } from "yaml";
import { LIMITS } from "./limits";
import { errorAt, type Problem, Refusal, type Span } from "./problem";

export type Path = readonly PropertyKey[];

const QUOTE_ADVICE = "put the whole value in single quotes, or on its own line after >-";

const TAG_ADVICE = `YAML reads a leading ! as a tag: ${QUOTE_ADVICE}.`;

const TAB_ADVICE = "This line is indented with a tab. YAML needs spaces.";

const YAML_ADVICE: Partial<Record<YAMLError["code"], string>> = {
  TAB_AS_INDENT: TAB_ADVICE,
  TAG_RESOLVE_FAILED: TAG_ADVICE,
  BAD_SCALAR_START: `A value cannot start with this character. Remove any Markdown fence, or ${QUOTE_ADVICE}.`,
  BLOCK_AS_IMPLICIT_KEY: `YAML reads ": " as the start of a key. Check the indentation, or ${QUOTE_ADVICE}.`,
  MISSING_CHAR: "A colon, dash, quote or bracket is missing here, or the line is not indented far enough.",
  UNEXPECTED_TOKEN: `YAML did not expect this. Check the indentation and brackets, or ${QUOTE_ADVICE}.`,
};

/** Characters that cannot be seen, and for which YAML's own message would blame something else. */
const INVISIBLE: readonly [RegExp, string][] = [
  [/\0/, "The file is not UTF-8 text. Save it as UTF-8."],
  [/\r(?![\r\n]|$)/, "This line ends with a bare carriage return. Save the file with LF or CRLF line endings."],
  [/^[ -]*\u00A0|:\u00A0/m, "This is a non-breaking space. Replace it with an ordinary one."],
];

/** Stops at the limit while reading, since composing a deeply nested file would overflow the stack. */
function tokensOf(source: string): CST.Token[] {
  const [parser, tokens] = [new Parser(), [] as CST.Token[]];
  let parts = 0;
  for (const lexeme of new Lexer().lex(source)) {
    if (++parts > LIMITS.fileParts) {
      throw new Refusal(START, `The file is over the limit of ${LIMITS.fileParts} words and marks.`);
    }
    for (const token of parser.next(lexeme)) tokens.push(token);
    if (parser.stack.length > LIMITS.fileNesting) {
      // After a tab, each further line seems to lie inside the one before.
      const tab = source.slice(0, parser.offset).search(/^\t/m);
      if (tab >= 0) throw new Refusal({ from: tab, to: tab + 1 }, TAB_ADVICE);
      const span = { from: parser.offset - lexeme.length, to: parser.offset };
      throw new Refusal(span, `The file is nested deeper than the limit of ${LIMITS.fileNesting} levels.`);
    }
    if (tokens.at(-1)?.type === "error") break;
  }
  return [...tokens, ...parser.end()];
}

function spanOfNode(node: unknown): Span | undefined {
  return isNode(node) && node.range ? { from: node.range[0], to: node.range[1] } : undefined;
}

const START: Span = { from: 0, to: 0 };

function refuseSurprises(document: Document): void {
  visit(document, {
    Alias(_key, alias) {
      throw new Refusal(spanOfNode(alias) ?? START, "YAML aliases are not allowed in a policy. Write the value out.");
    },
    Scalar(_key, scalar) {
      // YAML would drop the ! of `when: ! consensus.dissent`, and so invert the rule.
      if (scalar.tag) throw new Refusal(spanOfNode(scalar) ?? START, TAG_ADVICE);
    },
    // The library's own check for repeated keys takes quadratic time.
    Map(_key, map) {
      const seen = new Set<unknown>();
      for (const { key } of map.items) {
        const span = spanOfNode(key) ?? spanOfNode(map) ?? START;
        if (!isScalar(key) || key.value === "__proto__") throw new Refusal(span, "A key must be a plain name.");
        if (seen.has(key.value)) throw new Refusal(span, `The key "${key.value}" appears twice. Is a "- " missing?`);
        seen.add(key.value);
      }
    },
  });
}

/** The library goes on past an error, and 100,000 stack traces for a file of garbage take it seconds. */
function compose(source: string): (Document.Parsed | undefined)[] {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    const [first, second] = new Composer({ schema: "failsafe", uniqueKeys: false }).compose(tokensOf(source), true);
    return [first, second];
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** Every scalar stays text, so that the symbols ON, NULL and 0700 survive. Throws a Refusal at the first error. */
export function readYaml(source: string): Document {
  if (source.length > LIMITS.fileCharacters) {
    throw new Refusal(START, `The file is over the limit of ${LIMITS.fileCharacters} characters.`);
  }
  for (const [pattern, advice] of INVISIBLE) {
    const found = pattern.exec(source);
    if (found) throw new Refusal({ from: found.index, to: found.index + found[0].length }, advice);
  }
  const [document, second] = compose(source);
  if (!document) throw new Refusal(START, "The file is empty.");
  const [error] = [...document.errors, ...document.warnings].sort((a, b) => a.pos[0] - b.pos[0]);
  if (error) {
    const span = { from: error.pos[0], to: Math.min(error.pos[1], source.length) };
    throw new Refusal(span, YAML_ADVICE[error.code] ?? `${error.message}.`);
  }
  if (second?.contents && !(isScalar(second.contents) && !second.contents.value)) {
    const from = second.range[0];
    throw new Refusal({ from, to: from + 3 }, "A policy file holds one YAML document. Remove this separator.");
  }
  refuseSurprises(document);
  return document;
}

/** The value at a path or, where it is missing, the nearest thing that holds it. */
export function spanAt(document: Document, path: Path): Span {
  return spanOfNode(document.getIn(path, true)) ?? (path.length > 0 ? spanAt(document, path.slice(0, -1)) : START);
}

export function problemAtKey(document: Document, path: Path, message: string): Problem {
  const holder = document.getIn(path.slice(0, -1), true);
  const pair = isMap(holder) ? holder.items.find(({ key }) => isScalar(key) && key.value === path.at(-1)) : undefined;
  return errorAt(spanOfNode(pair?.key) ?? spanAt(document, path), message);
}

/**
 * Maps a span of a scalar's value back to the file. Quoting, escapes and folding only add characters or change
 * white space, so the value's other characters appear in the file in the same order.
 */
export function spanWithin(source: string, document: Document, path: Path, span: Span): Span {
  const [node, whole] = [document.getIn(path, true), spanAt(document, path)];
  if (!isScalar(node)) return whole;
  const value = String(node.value);
  let cursor = whole.from + (node.type?.startsWith("QUOTE") ? 1 : 0);
  if (node.type?.startsWith("BLOCK")) cursor = source.indexOf("\n", cursor);
  let from: number | undefined;
  for (let index = 0; index < Math.min(value.length, Math.max(span.to, span.from + 1)); index++) {
    const character = value.charAt(index);
    if (/[ \t\r\n]/.test(character)) continue;
    const found = source.indexOf(character, cursor);
    if (found < 0 || found >= whole.to) return whole;
    if (index >= span.from) from ??= found;
    cursor = found + 1;
  }
  return { from: from ?? cursor, to: cursor };
}
