import type { ReactNode } from "react";
import { formatLabel, formatNumber, spelledOut } from "@/components/ui/format";
import { Section } from "@/components/ui/section";
import { Pairs } from "./parts";

const MAX_DEPTH = 3;
const MAX_FIELDS = 60;

function isNested(value: unknown): value is object {
  return typeof value === "object" && value !== null && !(Array.isArray(value) && !value.some(isNested));
}

function labelOf(key: string): string {
  return formatLabel(spelledOut(key));
}

function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(textOf).join(", ") || "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "number") return String(value ?? "none");
  // A whole number may be a place in the log, which takes no separators.
  return Number.isInteger(value) ? String(value) : formatNumber(value, { digits: 4 }).replace(/\.?0+$/, "");
}

/** Any payload as labelled values, so that a new type of event needs no screen of its own. */
export function Fields({ title, value, depth = 0 }: { title: string; value: object; depth?: number }): ReactNode {
  const entries = Object.entries(value).slice(0, MAX_FIELDS);
  const flat = entries.filter(([, field]) => !isNested(field));
  return (
    <>
      {flat.length > 0 && (
        <Section title={title}>
          <Pairs rows={flat.map(([key, field]) => [labelOf(key), textOf(field)])} />
        </Section>
      )}
      {depth < MAX_DEPTH &&
        entries.map(
          ([key, field]) =>
            isNested(field) && (
              <Fields
                key={key}
                title={Array.isArray(value) ? `${title} ${Number(key) + 1}` : labelOf(key)}
                value={field}
                depth={depth + 1}
              />
            ),
        )}
    </>
  );
}
