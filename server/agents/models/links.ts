/** The web addresses in a text, without the punctuation that follows them. */
export function linksIn(text: string): string[] {
  const found = text.match(/https?:\/\/[^\s"'<>\\()[\]]{1,2000}/gi) ?? [];
  return [...new Set(found.map((link) => link.replace(/[.,;:!?]{1,3}$/, "")))];
}

/** One spelling for addresses that differ only in the case of the host, a fragment or a last slash. */
export function pageOf(link: string): string {
  const url = URL.parse(link);
  return url ? `${url.origin}${url.pathname.replace(/\/$/, "")}${url.search}` : link;
}
