import type { ReactNode } from "react";
import { Checkbox, Field, Input, optionsOfTable, Select } from "@/components/ui/field";
import { formatLabel } from "@/components/ui/format";
import type { UploadRequest } from "@/server/orchestrator/manage/uploads";
import { BAR_COLUMNS } from "@/server/trading/files/bar-columns";
import type { Preview } from "@/server/trading/imports/preview";

type Options = UploadRequest["options"];

const LABELS: Record<string, string> = {
  symbol: "Symbol",
  "date-order": "Date order",
  decimal: "Decimal mark",
  "skip-impossible": "Skip impossible bars",
};

const SPELLINGS = [
  { option: "dateOrder", label: "Date order", choices: { dmy: "Day first", mdy: "Month first" } },
  { option: "decimal", label: "Decimal mark", choices: { point: "Point: 1,234.5", comma: "Comma: 1.234,5" } },
] as const;

/** The reader's messages name the command line's options. */
export function inFormWords(message: string): string {
  return message.replaceAll(/--([a-z-]+)/g, (flag, name: string) => (LABELS[name] ? `“${LABELS[name]}”` : flag));
}

interface MappingFieldsProps {
  preview: Preview;
  options: Options;
  onChange(options: Options): void;
}

export function MappingFields({ preview, options, onChange }: MappingFieldsProps): ReactNode {
  const { positions, reading } = preview;
  const headings = preview.headings.map((heading, index) => ({ heading, position: index + 1 }));
  const change = (some: Options): void => onChange({ ...options, ...some });

  function map(column: string, position: number): void {
    const chosen = Object.entries({ ...options.columns, [column]: position }).filter(([, at]) => at > 0);
    change({ columns: Object.fromEntries(chosen) });
  }
  function name(typed: string): void {
    const symbol = typed.trim() || undefined;
    if (symbol !== options.symbol) change({ symbol });
  }
  return (
    <div className="grid grid-cols-2 gap-4 md:grid-cols-4">
      {BAR_COLUMNS.map((column) => (
        <Field key={column} label={`${formatLabel(column)} column`}>
          <Select
            value={options.columns?.[column] ?? (positions[column] ?? -1) + 1}
            onChange={({ target }) => map(column, Number(target.value))}
          >
            <option value={0}>{positions[column] === undefined ? "None" : "Find it by its heading"}</option>
            {headings.map(({ heading, position }) => (
              <option key={position} value={position}>
                {heading || `Column ${position}`}
              </option>
            ))}
          </Select>
        </Field>
      ))}
      <Field label="Symbol">
        <Input
          autoComplete="off"
          placeholder={reading?.symbols.slice(0, 3).join(", ")}
          onBlur={({ target }) => name(target.value)}
          onKeyDown={({ key, currentTarget }) => key === "Enter" && name(currentTarget.value)}
        />
      </Field>
      {SPELLINGS.map(({ option, label, choices }) => (
        <Field key={option} label={label}>
          <Select
            value={options[option] ?? ""}
            onChange={({ target }) => change({ [option]: target.value || undefined })}
          >
            <option value="">From the file</option>
            {optionsOfTable(choices)}
          </Select>
        </Field>
      ))}
      <div className="self-end pb-1.5">
        <Checkbox
          label="Skip impossible bars"
          checked={options.skipImpossible ?? false}
          onChange={({ target }) => change({ skipImpossible: target.checked })}
        />
      </div>
    </div>
  );
}
