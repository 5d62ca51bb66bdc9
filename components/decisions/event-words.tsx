import { Eraser, Lock } from "lucide-react";
import type { ReactNode } from "react";
import { formatLabel } from "@/components/ui/format";
import { TONES } from "@/components/ui/tone";
import type { EventTone } from "@/server/observability/graph/labels";
import type { EventNode } from "@/server/observability/graph/nodes";

const PLACEHOLDERS = { restricted: Lock, erased: Eraser };

const TEXT_TONES: Record<EventTone, string> = {
  neutral: "",
  info: "",
  positive: "text-positive",
  warning: "text-warning",
  negative: "text-negative",
};

export function whoOf({ agent, placeholder }: EventNode): string {
  if (placeholder === "erased") return "Erased person";
  return agent === null ? "Withheld" : agent === "stand-in" ? "Stand-in" : formatLabel(agent);
}

/** The icon that goes with an event's colour or placeholder. */
export function EventMark({ event: { placeholder, tone } }: { event: EventNode }): ReactNode {
  const Icon = placeholder ? PLACEHOLDERS[placeholder] : tone !== "info" && TONES[tone].icon;
  return Icon ? <Icon className="size-3 shrink-0" /> : null;
}

export function EventTitle({ event }: { event: EventNode }): ReactNode {
  return (
    <span className={`inline-flex items-center gap-1 font-medium ${TEXT_TONES[event.tone]}`}>
      <EventMark event={event} />
      {event.title}
    </span>
  );
}
