import type { Classification } from "./classification";
import type { DeskEvent, Kind } from "./event";

export interface Publisher {
  id: string;
  space: string;
  /** Events that it may publish in one minute of the desk's clock. */
  ratePerMinute?: number;
}

/** What a subscriber wants, in the order that the mesh checks it. */
export interface Filter {
  domain: string;
  /** The event must carry at least one of these. */
  tags?: readonly string[];
  kinds?: readonly Kind[];
  /** Hypothetical events reach only those who ask for them. */
  hypothetical?: boolean;
  where?(event: DeskEvent): boolean;
}

export interface Route {
  filter: Filter;
  clearance: Classification;
}
