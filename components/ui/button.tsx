import { LoaderCircle } from "lucide-react";
import { Slot } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

const VARIANTS = {
  primary: "bg-accent-solid text-on-solid shadow-xs hover:brightness-110",
  secondary: "border border-line-strong bg-raised shadow-xs hover:bg-subtle",
  ghost: "text-muted hover:bg-subtle hover:text-ink",
  danger: "bg-negative-solid text-on-solid shadow-xs hover:brightness-110",
};

const SIZES = { sm: "h-7 px-2.5 text-xs", md: "h-8 px-3", lg: "h-10 px-4", icon: "size-8" };

interface ButtonProps extends ComponentProps<"button"> {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  /** Shows a spinner and takes no clicks. */
  pending?: boolean;
  /** Styles its one child, such as a link, as a button. */
  asChild?: boolean;
}

export function Button({
  variant = "secondary",
  size = "md",
  pending = false,
  asChild = false,
  disabled,
  className,
  children,
  ...props
}: ButtonProps): ReactNode {
  const Element = asChild ? Slot.Root : "button";
  return (
    <Element
      type={asChild ? undefined : "button"}
      disabled={disabled || pending}
      className={cn(
        "inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium transition",
        "disabled:pointer-events-none disabled:opacity-50 [&_svg]:size-4 [&_svg]:shrink-0",
        VARIANTS[variant],
        SIZES[size],
        className,
      )}
      {...props}
    >
      {pending && <LoaderCircle className="animate-spin" />}
      <Slot.Slottable>{children}</Slot.Slottable>
    </Element>
  );
}
