// A fixed locale, so that the server and every browser print the same text.
const LOCALE = "en-US";

/** A decimal string is formatted exactly, without becoming a float. */
type Figure = number | bigint | string;

interface FigureOptions {
  /** Places after the point. */
  digits?: number;
  /** Puts a plus before a gain. */
  signed?: boolean;
}

// Making a formatter costs far more than using one, and a table uses the same few many times.
const formatters = new Map<string, Intl.NumberFormat>();

function formatFigure(value: Figure, style: "currency" | "percent" | "decimal", options: FigureOptions): string {
  const key = `${style} ${options.digits} ${options.signed}`;
  const formatter =
    formatters.get(key) ??
    new Intl.NumberFormat(LOCALE, {
      style,
      currency: "USD",
      minimumFractionDigits: options.digits,
      maximumFractionDigits: options.digits,
      signDisplay: options.signed ? "exceptZero" : "negative",
    });
  formatters.set(key, formatter);
  return formatter.format(value as Intl.StringNumericLiteral).replace("-", "−");
}

export function formatMoney(dollars: Figure, options: FigureOptions = {}): string {
  return formatFigure(dollars, "currency", options);
}

export function formatPercent(fraction: Figure, options: FigureOptions = {}): string {
  return formatFigure(fraction, "percent", { digits: 1, ...options });
}

export function formatNumber(value: Figure, options: FigureOptions = {}): string {
  return formatFigure(value, "decimal", options);
}

/** Such as "1 fill" or "1,200 fills". */
export function formatCount(number: number, noun: string, plural = `${noun}s`): string {
  return `${formatNumber(number)} ${number === 1 ? noun : plural}`;
}

const lists = new Intl.ListFormat(LOCALE);

/** Such as "bull, bear, and anchor". */
export function formatList(items: Iterable<string>): string {
  return lists.format(items);
}

/** `reduce-only` becomes `Reduce only`. */
export function formatLabel(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll(/[-_.]/g, " ");
}
