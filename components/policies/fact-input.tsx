import type { ComponentProps, ReactNode } from "react";
import { Input, optionsOf, Select } from "@/components/ui/field";
import type { Scalar } from "@/server/governance/policy/expression";
import type { Fact } from "@/server/governance/policy/facts";
import { figureFrom, figureToType } from "@/server/governance/policy/typed-figure";

export function factToType({ unit }: Fact, value: Scalar): string {
  return typeof value === "number" ? figureToType(value, unit) : String(value);
}

/** Throws if a figure cannot be read. */
export function factFrom({ type, unit }: Fact, typed: string): Scalar {
  return type === "number" ? Number(figureFrom(typed, unit)) : type === "boolean" ? typed === "true" : typed.trim();
}

type FactInputProps = { fact: Fact } & ComponentProps<"input"> & ComponentProps<"select">;

export function FactInput({ fact, ...props }: FactInputProps): ReactNode {
  const choices = fact.type === "boolean" ? ["true", "false"] : fact.values;
  if (!choices) return <Input required autoComplete="off" type={fact.type === "date" ? "date" : "text"} {...props} />;
  return <Select {...props}>{optionsOf(choices.map(String))}</Select>;
}
