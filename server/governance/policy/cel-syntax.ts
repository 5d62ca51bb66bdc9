import { type ASTNode, Environment, ParseError } from "@marcbachmann/cel-js";
import { LIMITS } from "./limits";
import { Refusal } from "./problem";

const cel = new Environment({
  limits: { maxAstNodes: LIMITS.conditionParts, maxDepth: LIMITS.conditionNesting },
});

/** What people type who know spreadsheets or SQL better than CEL. */
const HABITS: readonly [RegExp, string][] = [
  [/[“”„‘’]/, 'Curly quotes do not mark text. Use straight quotes: "buy".'],
  [/\u00A0/, "This is a non-breaking space. Replace it with an ordinary one."],
  [/\bnot\s+in\b/i, "Write !(x in list) in place of “not in”."],
  [/\band\b|(?<!&)&(?!&)/i, "Write && for “and”."],
  [/\bor\b|(?<!\|)\|(?!\|)/i, "Write || for “or”."],
  [/\bnot\b/i, "Write !(…) for “not”."],
  [/≥|≤|≠|=>|=<|<>|[=!]==/, "Compare with >=, <=, == or !=."],
  [/(?<![=!<>])=(?!=)/, "Write == to compare."],
  [/(?<![\d.])[\d.]+\s?%(?!\s*[\w(])/, "Write a percentage as a fraction of 1: 0.08 for 8%."],
  [/\$[\d,.]*|\b\d+([,_ ]\d+)+|\b\d+[km]\b/i, "Write a number in full, with a decimal point only: 8000.50."],
  [/(?<![\w)])\.\d+/, "Write a zero before the decimal point: 0.5."],
];

function explainSyntax(condition: string, error: ParseError): Refusal {
  const { start, end } = error.range ?? { start: 0, end: condition.length };
  if (error.code === "limit_exceeded") {
    const bounds = `${LIMITS.conditionNesting} levels of nesting and ${LIMITS.conditionParts} parts`;
    return new Refusal({ from: start, to: end }, `This condition is over the limit of ${bounds}. Split it into rules.`);
  }
  const outsideText = condition.replace(/"[^"]*"|'[^']*'|\[[^\]“”‘’]*\]/g, (text) => "_".repeat(text.length));
  for (const [pattern, advice] of HABITS) {
    const habit = pattern.exec(outsideText);
    if (habit) return new Refusal({ from: habit.index, to: habit.index + habit[0].length }, advice);
  }
  if (start >= condition.trimEnd().length) {
    return new Refusal({ from: start, to: end }, "The condition ends too early: a value or a bracket is missing.");
  }
  return new Refusal({ from: start, to: end }, `The condition cannot be read here. ${error.summary}.`);
}

export function parseCel(condition: string): ASTNode {
  if (condition.length > LIMITS.conditionCharacters) {
    const cause = `This condition is over the limit of ${LIMITS.conditionCharacters} characters.`;
    throw new Refusal({ from: 0, to: condition.length }, `${cause} Move long lists under "lists".`);
  }
  try {
    return cel.parse(condition).ast;
  } catch (error) {
    throw error instanceof ParseError ? explainSyntax(condition, error) : error;
  }
}
