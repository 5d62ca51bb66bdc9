import { ExternalLink } from "lucide-react";
import type { ReactNode } from "react";

/** The address comes from a model or the web, so anything but a web page stays plain text. */
export function SourceLink({ url }: { url: string }): ReactNode {
  if (!/^https?:\/\//i.test(url)) return <span className="break-all text-muted">{url}</span>;
  return (
    <a href={url} target="_blank" rel="noopener noreferrer nofollow" className="link break-all">
      {url} <ExternalLink className="inline size-3" />
    </a>
  );
}
