import {
  Activity,
  Bot,
  FlaskConical,
  Inbox,
  Landmark,
  Layers,
  LayoutDashboard,
  type LucideIcon,
  NotebookText,
  Scale,
  Settings,
  ShieldCheck,
  Swords,
  Waypoints,
} from "lucide-react";
import type { ComponentType } from "react";
import { WaitingBadge } from "@/components/approvals/waiting-badge";
import { ReviewBadge } from "@/components/policies/review-badge";
import { RequestsBadge } from "@/components/settings/requests-badge";

interface Destination {
  href: string;
  label: string;
  icon: LucideIcon;
  /** Shown after the label, such as a count of what waits. */
  badge?: ComponentType;
}

export const NAVIGATION: Destination[] = [
  { href: "/", label: "Overview", icon: LayoutDashboard },
  { href: "/approvals", label: "Approvals", icon: Inbox, badge: WaitingBadge },
  { href: "/desks", label: "Desks", icon: Landmark },
  { href: "/decisions", label: "Decisions", icon: Waypoints },
  { href: "/agents", label: "Agents", icon: Bot },
  { href: "/experiments", label: "Experiments", icon: FlaskConical },
  { href: "/runs", label: "Traders", icon: NotebookText },
  { href: "/arena", label: "Arena", icon: Swords },
  { href: "/policies", label: "Policies", icon: Scale, badge: ReviewBadge },
  { href: "/audit", label: "Audit", icon: ShieldCheck },
  { href: "/operations", label: "Operations", icon: Activity },
  { href: "/architecture", label: "Architecture", icon: Layers },
  { href: "/settings", label: "Settings", icon: Settings, badge: RequestsBadge },
];

export function destinationOf(pathname: string): Destination | undefined {
  return NAVIGATION.find(({ href }) => pathname === href || pathname.startsWith(`${href}/`));
}
