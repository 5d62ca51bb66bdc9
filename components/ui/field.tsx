import { ChevronDown } from "lucide-react";
import { Slot } from "radix-ui";
import { type ComponentProps, type ReactElement, type ReactNode, useId } from "react";
import { cn } from "./cn";

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: string;
  /** One control, which the label, hint and error are tied to. */
  children: ReactElement;
}

export function Field({ label, hint, error, children }: FieldProps): ReactNode {
  const id = useId();
  const note = error ?? hint;
  return (
    <div className="grid content-start gap-1.5">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <Slot.Root id={id} aria-invalid={Boolean(error)} aria-describedby={note ? `${id}-note` : undefined}>
        {children}
      </Slot.Root>
      {note && (
        <p id={`${id}-note`} className={cn("text-xs", error ? "text-negative" : "text-faint")}>
          {note}
        </p>
      )}
    </div>
  );
}

// Phones zoom in on a control whose text is under 16 px.
const CONTROL = cn(
  "w-full min-w-0 rounded-md border border-line-strong bg-raised px-2.5 shadow-xs max-sm:text-[16px]",
  "placeholder:text-faint focus-visible:-outline-offset-1 disabled:opacity-50 aria-invalid:border-negative",
);

export function Input({ className, ...props }: ComponentProps<"input">): ReactNode {
  return <input className={cn(CONTROL, "h-8", className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">): ReactNode {
  return <textarea rows={3} className={cn(CONTROL, "py-1.5", className)} {...props} />;
}

/** The browser's own list, which suits phones and keyboards. */
export function Select({ className, ...props }: ComponentProps<"select">): ReactNode {
  return (
    <span className={cn("relative inline-block", className)}>
      <select className={cn(CONTROL, "h-8 appearance-none pr-8")} {...props} />
      <ChevronDown className="pointer-events-none absolute top-2 right-2 size-4 text-faint" />
    </span>
  );
}

/** A `Select`'s options, one for each value. */
export function optionsOf<Value extends string | number>(
  values: readonly Value[],
  nameOf: (value: Value) => ReactNode = String,
): ReactNode {
  return values.map((value) => (
    <option key={value} value={value}>
      {nameOf(value)}
    </option>
  ));
}

/** A `Select`'s options, one for each key of a table. */
export function optionsOfTable<Entry>(
  table: Record<string, Entry>,
  nameOf: (entry: Entry) => ReactNode = String,
): ReactNode {
  return optionsOf(Object.keys(table), (key) => nameOf(table[key] as Entry));
}

export function Checkbox({
  label,
  hint,
  ...props
}: ComponentProps<"input"> & Pick<FieldProps, "label" | "hint">): ReactNode {
  return (
    <label className="flex cursor-pointer items-start gap-2.5">
      <input type="checkbox" className="mt-0.5 size-4 shrink-0 accent-accent-solid" {...props} />
      <span>
        <span className="font-medium">{label}</span>
        {hint && <span className="block text-faint text-xs">{hint}</span>}
      </span>
    </label>
  );
}
