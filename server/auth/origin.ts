import { isIP } from "node:net";
import { settings } from "@/server/platform/settings";

/**
 * The origin that a request's Host header stands for, or null for a name that is not ours. Another site can point
 * a name of its own at this machine, which it cannot do with localhost or a numeric address.
 */
export function originOf(host: string | null | undefined): string | null {
  const url = URL.parse(`http://${host ?? ""}`);
  if (!url) return null;
  const { publicUrl, host: bound } = settings();
  if (publicUrl && URL.parse(`${new URL(publicUrl).protocol}//${host}`)?.origin === publicUrl) return publicUrl;
  const numeric = isIP(url.hostname.replace(/^\[|\]$/g, "")) !== 0;
  return numeric || ["localhost", bound.toLowerCase()].includes(url.hostname) ? url.origin : null;
}
