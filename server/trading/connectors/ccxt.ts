// biome-ignore-all lint/style/noRestrictedImports: the entry point of ccxt would bring a hundred other exchanges into the build
import errors from "@/node_modules/ccxt/js/src/base/errors.js";

export const EXCHANGES = {
  binance: () => import("@/node_modules/ccxt/js/src/binance.js"),
  okx: () => import("@/node_modules/ccxt/js/src/okx.js"),
};

/** Whether an error of ccxt is of one of these classes, or of one derived from them. */
export function isKind(error: unknown, ...classes: (keyof typeof errors)[]): boolean {
  return classes.some((name) => error instanceof errors[name]);
}

export const isRateLimit = (error: unknown): boolean => isKind(error, "DDoSProtection", "RateLimitExceeded");
