import { clears } from "./classification";
import type { DeskEvent } from "./event";
import type { Route } from "./subscription";

export const FILTER_STAGES = ["domain", "tags", "kind", "clearance", "custom"] as const;

export type FilterStage = (typeof FILTER_STAGES)[number];

/** How many pairs of an event and a subscription each stage stopped, and how many passed them all. */
export type FilterCounts = Record<FilterStage | "matched", number>;

export function noFilterCounts(): FilterCounts {
  return { domain: 0, tags: 0, kind: 0, clearance: 0, custom: 0, matched: 0 };
}

const NO_ROUTES: readonly never[] = [];

interface DomainIndex<R> {
  size: number;
  untagged: R[];
  byTag: Map<string, R[]>;
}

/** Content-based routing. The cost of an event depends on the subscriptions near it, not on how many there are. */
export class Mesh<R extends Route> {
  private readonly domains = new Map<string, DomainIndex<R>>();
  private size = 0;

  constructor(private readonly counts: FilterCounts = noFilterCounts()) {}

  subscribe(route: R): void {
    const { domain, tags } = route.filter;
    const index = this.domains.getOrInsert(domain, { size: 0, untagged: [], byTag: new Map() });
    if (!tags) index.untagged.push(route);
    for (const tag of new Set(tags)) index.byTag.getOrInsert(tag, []).push(route);
    index.size++;
    this.size++;
  }

  match(event: DeskEvent): readonly R[] {
    const index = this.domains.get(event.domain);
    this.counts.domain += this.size - (index?.size ?? 0);
    if (!index) return NO_ROUTES;

    const candidates = index.byTag.size === 0 ? index.untagged : tagged(index, event.tags);
    this.counts.tags += index.size - candidates.length;

    let matches: R[] | undefined;
    for (const route of candidates) {
      const stage = stoppedAfterIndexes(route, event);
      this.counts[stage ?? "matched"]++;
      if (stage !== null) continue;
      if (matches) matches.push(route);
      else matches = [route];
    }
    return matches ?? NO_ROUTES;
  }
}

function tagged<R>({ untagged, byTag }: DomainIndex<R>, tags: readonly string[]): readonly R[] {
  let routes: readonly R[] = untagged;
  for (const tag of tags) {
    const more = byTag.get(tag);
    if (more) routes = routes.length === 0 ? more : [...new Set([...routes, ...more])];
  }
  return routes;
}

function stoppedAfterIndexes({ filter, clearance }: Route, event: DeskEvent): FilterStage | null {
  if (filter.kinds && !filter.kinds.includes(event.kind)) return "kind";
  if (event.hypothetical && !filter.hypothetical) return "kind";
  // Before the custom filter, which is the subscriber's own code and must not see what it is not cleared for.
  if (!clears(clearance, event.classification)) return "clearance";
  try {
    return filter.where?.(event) === false ? "custom" : null;
  } catch {
    // Delivery runs the filter again, and there the error counts against its agent alone.
    return null;
  }
}
