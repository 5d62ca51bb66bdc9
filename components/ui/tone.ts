import { CircleCheck, CircleX, Info, type LucideIcon, TriangleAlert } from "lucide-react";

export type Tone = "neutral" | "accent" | "info" | "positive" | "warning" | "negative";

/** Each state has an icon, so that colour never stands alone. */
export const TONES: Record<Tone, { colors: string; icon?: LucideIcon }> = {
  neutral: { colors: "bg-subtle text-muted" },
  accent: { colors: "bg-accent-soft text-accent" },
  info: { colors: "bg-info-soft text-info", icon: Info },
  positive: { colors: "bg-positive-soft text-positive", icon: CircleCheck },
  warning: { colors: "bg-warning-soft text-warning", icon: TriangleAlert },
  negative: { colors: "bg-negative-soft text-negative", icon: CircleX },
};
