import { z } from "zod";
import { quoted } from "./source-file";
import { parseSymbol, SYMBOL_RULE } from "./text";

/** Symbols as people type them: in any case, and parted by commas, semicolons or spaces. */
export const symbolListSchema = z
  .string()
  .max(20_000)
  .transform((text, context) => {
    const words = text.split(/[\s,;]+/).filter(Boolean);
    const bad = words.find((word) => parseSymbol(word) === null);
    if (bad) context.addIssue({ code: "custom", message: `${quoted(bad)} is not a symbol. ${SYMBOL_RULE}` });
    return [...new Set(words.flatMap((word) => parseSymbol(word) ?? []))].sort();
  });
