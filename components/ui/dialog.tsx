"use client";

import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useRef } from "react";
import { Button } from "./button";
import { cn } from "./cn";

interface DialogProps extends Pick<Radix.DialogProps, "open" | "onOpenChange" | "children"> {
  title: string;
  description: ReactNode;
  /** The button that opens it. */
  trigger?: ReactNode;
  className?: string;
}

export function Dialog({ title, description, trigger, className, children, ...state }: DialogProps): ReactNode {
  // Radix returns focus only to a trigger, and a dialog opened by a shortcut has none.
  const opener = useRef<HTMLElement>(null);
  return (
    <Radix.Root {...state}>
      {trigger && <Radix.Trigger asChild>{trigger}</Radix.Trigger>}
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 grid items-start justify-items-center overflow-y-auto bg-scrim p-4 sm:pt-[12vh]">
          <Radix.Content
            onOpenAutoFocus={() => {
              opener.current = document.activeElement as HTMLElement;
            }}
            onCloseAutoFocus={() => opener.current?.focus()}
            className={cn("popover relative w-full min-w-0 max-w-md p-5 outline-none", className)}
          >
            <Radix.Title className="break-words pr-8 font-semibold text-base">{title}</Radix.Title>
            <Radix.Description className="mt-1 mb-4 text-muted">{description}</Radix.Description>
            {children}
            <Radix.Close asChild>
              <Button variant="ghost" size="icon" aria-label="Close" className="absolute top-3 right-3">
                <X />
              </Button>
            </Radix.Close>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** Cancel, followed by the dialog's own buttons. */
export function DialogActions({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="flex justify-end gap-2 pt-1">
      <Radix.Close asChild>
        <Button>Cancel</Button>
      </Radix.Close>
      {children}
    </div>
  );
}
