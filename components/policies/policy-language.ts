import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { linter, lintGutter } from "@codemirror/lint";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { VERDICTS } from "@/server/governance/check";
import { FACTS } from "@/server/governance/policy/facts";
import { diagnose } from "@/server/governance/policy/parse";
import { SETTINGS } from "@/server/governance/policy/settings";

const FACT_OPTIONS: Completion[] = [...FACTS.values()].map(({ path, meaning, unit, values, type }) => ({
  label: path,
  detail: unit ?? values?.join(", ") ?? type,
  info: unit === "ratio" ? `${meaning} A fraction of 1: 0.08 is 8%.` : meaning,
}));

const SETTING_OPTIONS: Completion[] = SETTINGS.map(({ key, label }) => ({
  label: key,
  info: label,
  apply: `${key}: `,
}));

const KEYS = ["id", "effect", "when", "message", "approvers", "days", "shadow", "name", "facts", "expect", "rule"];

function optionsAfter(line: string, earlier: string): Completion[] {
  const compared = FACTS.get(/([\w.]+) *[=!]= *"$/.exec(line)?.[1] ?? "");
  if (compared) return (compared.values ?? []).map((value) => ({ label: String(value) }));
  if (/(effect|expect): *$/.test(line))
    return VERDICTS.filter((verdict) => verdict !== "allow" || line.includes("expect")).map((label) => ({ label }));
  if (/#|\b(id|message|name|rule):/.test(line)) return [];
  const section = earlier.match(/^\w+(?=:)/gm)?.at(-1);
  if (section === "settings") return line.includes(":") ? [] : SETTING_OPTIONS;
  if (section !== "rules" && section !== "tests") return [];
  const lists = new Set(earlier.match(/^lists:.*\n(?:[ #].*\n|\n)*/m)?.[0].match(/(?<=^ +)\w+(?=:)/gm));
  const keys = /^[ -]*$/.test(line) ? KEYS.map((key) => ({ label: key, apply: `${key}: `, boost: 1 })) : [];
  return [...keys, ...FACT_OPTIONS, ...[...lists].map((name) => ({ label: `lists.${name}`, detail: "list" }))];
}

function complete(context: CompletionContext): CompletionResult | null {
  const { state, pos, explicit } = context;
  const from = context.matchBefore(/[a-z][\w.-]*/i)?.from ?? pos;
  const line = state.sliceDoc(state.doc.lineAt(pos).from, from);
  if (from === pos && !explicit && !line.endsWith('= "')) return null;
  return { from, options: optionsAfter(line, state.sliceDoc(0, from)), validFor: /^[\w.-]*$/ };
}

/** YAML with CEL in its values. No mode is published for either mix. */
const language = StreamLanguage.define({
  languageData: { autocomplete: complete, commentTokens: { line: "#" } },
  token(stream) {
    if (stream.eatSpace()) return null;
    if (stream.match(/^#.*/)) return "comment";
    if (/^[ -]*(message|name): +$/.test(stream.string.slice(0, Math.min(stream.pos, 40))) && stream.match(/^.+/))
      return null;
    if (stream.match(/^"[^"]*"/)) return "string";
    if (stream.match(/^\d[\d.-]*/)) return "number";
    if (stream.match(/^(&&|\|\||[<>=!]=?|in\b)/)) return "operator";
    if (!stream.match(/^[a-z_][\w.-]*/i)) {
      stream.next();
      return null;
    }
    const word = stream.current();
    if (FACTS.has(word) || word.startsWith("lists.")) return "variableName";
    if (stream.peek() === ":") return "propertyName";
    return [...VERDICTS, "true", "false"].includes(word) ? "keyword" : null;
  },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--color-faint)" },
  { tag: tags.propertyName, color: "var(--color-info)" },
  { tag: tags.variableName, color: "var(--color-accent)" },
  { tag: tags.string, color: "var(--color-positive)" },
  { tag: tags.number, color: "var(--color-warning)" },
  { tag: [tags.keyword, tags.operator], fontWeight: "600" },
]);

const look = EditorView.theme({
  "&": { height: "100%", fontSize: "12px" },
  "&.cm-focused": { outline: "2px solid var(--color-accent)", outlineOffset: "-2px" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.65" },
  ".cm-content": { caretColor: "var(--color-ink)", padding: "10px 0" },
  ".cm-gutters": { background: "transparent", border: "none", color: "var(--color-faint)" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "color-mix(in srgb, var(--color-ink) 4%, transparent)" },
  ".cm-tooltip, .cm-panels": {
    background: "var(--color-raised)",
    color: "var(--color-ink)",
    borderColor: "var(--color-line-strong)",
  },
  ".cm-tooltip": { borderRadius: "6px" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": {
    background: "var(--color-accent-soft)",
    color: "var(--color-accent)",
  },
});

export const POLICY_EDITING = [
  language,
  syntaxHighlighting(colours),
  look,
  linter(({ state }) => diagnose(state.doc.toString()), { delay: 250 }),
  lintGutter(),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": "Policy YAML", tabindex: "0" }),
];
