import { z } from "zod";
import { VERDICTS } from "@/server/governance/check";
import { SPACES } from "@/server/workspace/space";
import { unknownFact } from "./condition";
import { fold, type Scalar } from "./expression";
import { FACTS, type Fact, SYMBOL } from "./facts";
import { LIMITS } from "./limits";
import { unknownWord } from "./problem";
import type { SettingSpec, SettingValue } from "./settings";

// The YAML reader leaves every scalar as text, so these schemas also give values their types.

const text = z.string().trim().min(1, "This needs a value.");

const word = (pattern: RegExp, advice: string): z.ZodString => z.string().trim().regex(pattern, advice);

function choice<const T extends string>(what: string, choices: readonly T[]): z.ZodType<T, string> {
  return z.string().transform((typed, context) => {
    const match = choices.find((option) => fold(option) === fold(typed).replace(/[\s_]+/g, "-"));
    if (match === undefined) context.addIssue(unknownWord(what, typed, choices));
    return match ?? z.NEVER;
  });
}

const number = word(/^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i, "Write a plain number, such as 0.08 or 8000.50.")
  .transform(Number)
  .refine(Number.isFinite, "This number is too large.");

function wholeNumber(least: number, most: number): z.ZodType<number, string> {
  const isInRange = (value: number): boolean => Number.isInteger(value) && value >= least && value <= most;
  return number.refine(isInRange, `Write a whole number from ${least} to ${most}.`);
}

const approvers = wholeNumber(1, 5);

const flag = z.string().trim().pipe(z.stringbool("Write true or false."));

/** A key with nothing after it is an empty list or map. */
function orEmpty<T>(schema: z.ZodType<T>, empty: object): z.ZodType<T> {
  return z
    .unknown()
    .optional()
    .transform((value): unknown => value || empty)
    .pipe(schema);
}

/** Refuses unknown keys, naming the one that was probably meant. */
function keyed<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys" ? unknownWord("key", issue.keys[0] ?? "", Object.keys(shape)) : undefined,
  });
}

const name = word(/^\w[\w.:/-]{0,79}$/, "Write a name of up to 80 letters, digits and hyphens, with no spaces.");

const symbol = word(
  SYMBOL,
  "Write one symbol for each entry, such as COIN or BRK.B, with no spaces or curly quotes.",
).toUpperCase();

const listName = word(/^[a-z_]\w*$/i, "A list's name holds only letters, digits and underscores.");

export const listsSchema = orEmpty(z.record(listName, orEmpty(z.array(symbol), [])), {}).transform(
  (lists) => new Map(Object.entries(lists).map(([key, symbols]) => [key, [...new Set(symbols)]])),
);

export const scopeSchema = orEmpty(
  keyed({
    template: name.optional(),
    desk: name.optional(),
    space: choice("space", SPACES).optional(),
    agent: name.optional(),
  }),
  {},
);

export const settingsSchema = orEmpty(z.record(z.string(), z.unknown()), {});

export function settingSchema(spec: SettingSpec): z.ZodType<SettingValue> {
  switch (spec.type) {
    case "count":
      return wholeNumber(spec.min, spec.max);
    case "ratio": {
      const advice = `Write a number from ${spec.min} to ${spec.max}. Ratios are fractions of 1.`;
      return number.refine((value) => value >= spec.min && value <= spec.max, advice);
    }
    case "choice":
      return choice("choice", spec.choices);
    case "voters":
      return orEmpty(z.array(choice("voter", spec.choices)), []).transform((voters) => [...new Set(voters)]);
  }
}

export const ruleSchema = keyed({
  id: name,
  effect: choice(
    "effect",
    VERDICTS.filter((verdict) => verdict !== "allow"),
  ),
  when: z.string().regex(/\S/, "Write a condition, such as order.notional > 10000."),
  message: text.max(500, "A message holds at most 500 characters.").optional(),
  approvers: approvers.optional(),
  days: wholeNumber(0, 250).optional(),
  shadow: flag.default(false),
  space: choice("space", SPACES).optional(),
  agent: name.optional(),
})
  .refine((rule) => rule.approvers === undefined || rule.effect === "escalate", {
    path: ["approvers"],
    error: "Only a rule with the effect escalate has approvers.",
  })
  .refine((rule) => rule.days === undefined || rule.effect === "reduce-only", {
    path: ["days"],
    error: "Only a rule with the effect reduce-only has days.",
  });

function valueSchema({ path, type, values }: Fact): z.ZodType<Scalar, string> {
  if (values) return choice(`value of ${path}`, values.map(String));
  if (type === "date") return z.iso.date("Write a date as YYYY-MM-DD.");
  if (path === "portfolio.nav") return number.refine((nav) => nav > 0, "NAV is always above zero.");
  return { number, text, boolean: flag }[type];
}

/** Takes both `order.notional: 8000` and `order: { notional: 8000 }`. */
const factsSchema = orEmpty(z.record(z.string(), z.unknown()), {}).transform((groups, context) => {
  const facts: Record<string, Scalar> = {};
  const readFact = (keys: string[], typed: unknown): void => {
    const path = keys.join(".");
    const fact = FACTS.get(path);
    const value = fact && valueSchema(fact).safeParse(typed);
    const refuse = (message: string): void => context.addIssue({ code: "custom", message, path: keys });
    if (/^[\d.]+$/.test(path)) refuse("A comma ends a value here. Write a plain number, such as 8000.50.");
    else if (!value)
      context.addIssue({ code: "custom", message: unknownFact(path), path: keys, params: { atKey: true } });
    else if (path in facts) refuse(`${path} is given twice.`);
    else if (value.success) facts[path] = value.data;
    else refuse(value.error.issues[0]?.message ?? "");
  };
  for (const [key, held] of Object.entries(groups).slice(0, FACTS.size + 1)) {
    if (typeof held !== "object" || held === null || FACTS.has(key)) readFact([key], held);
    else for (const [field, typed] of Object.entries(held).slice(0, FACTS.size)) readFact([key, field], typed);
  }
  return facts;
});

export const testSchema = keyed({
  name: text,
  facts: factsSchema,
  lists: listsSchema,
  expect: choice("verdict", VERDICTS),
  rule: name.optional(),
  approvers: approvers.optional(),
});

function upTo(most: number, what: string): z.ZodType<unknown[]> {
  return orEmpty(z.array(z.unknown()).max(most, `The file is over the limit of ${most} ${what}.`), []);
}

/** Each part is read on its own, so that one mistake does not hide the rest. */
export const outlineSchema = keyed({
  rules: upTo(LIMITS.rules, "rules"),
  tests: upTo(LIMITS.tests, "tests"),
  scope: z.unknown().optional(),
  lists: z.unknown().optional(),
  settings: z.unknown().optional(),
});
