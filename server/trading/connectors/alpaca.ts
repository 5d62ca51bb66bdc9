import { Alpaca } from "@alpacahq/alpaca-trade-api";
import { type Link, patientFetch } from "./link";

/** The SDK's own wait after a 429 is 5 s at most and ignores the reset time, so waits and timeouts are left to the fetch. */
export function alpacaClient(link: Link): Alpaca {
  const { key: keyId, secret } = link.keys;
  return new Alpaca({
    keyId,
    secret,
    paper: !link.isReal,
    fetchApi: patientFetch(link),
    timeoutMs: 0,
    retry: { maxRetries: 2, retryableStatuses: [500, 502, 503, 504] },
  });
}
