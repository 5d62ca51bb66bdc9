import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";
import { TONES, type Tone } from "./tone";

interface NoticeProps extends ComponentProps<"div"> {
  tone?: Tone;
  action?: ReactNode;
}

/** A message in the flow of a page or a form. */
export function Notice({ tone = "info", action, className, children, ...props }: NoticeProps): ReactNode {
  const { colors, icon: Icon } = TONES[tone];
  return (
    <div
      role={tone === "negative" ? "alert" : "status"}
      className={cn("flex items-start gap-2 rounded-md px-3 py-2", colors, className)}
      {...props}
    >
      {Icon && <Icon className="mt-0.5 size-4 shrink-0" />}
      <div className="min-w-0 flex-1 break-words">{children}</div>
      {action}
    </div>
  );
}
