"use client";

import { type ComponentProps, type ReactNode, useRef } from "react";
import { type Options, useHotkeys } from "react-hotkeys-hook";
import { Button } from "@/components/ui/button";
import { Kbd } from "@/components/ui/kbd";

/** Keys do nothing behind an open dialog, and work from a ticked box as from anywhere else. */
export const SHORTCUT_OPTIONS: Options = {
  preventDefault: true,
  enableOnFormTags: ["input"],
  ignoreEventWhen: ({ target }) =>
    document.querySelector("[role=dialog]") !== null ||
    (target instanceof HTMLInputElement && target.type !== "checkbox"),
};

/**
 * A button that its key presses, provided that it is on screen and enabled. It ignores a held key's repeats and a
 * double click's second half, which may have been meant for the button that stood here a moment ago.
 */
export function ShortcutButton({
  keys,
  onClick,
  children,
  ...props
}: ComponentProps<typeof Button> & { keys: string }): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  useHotkeys(keys, ({ repeat }) => !repeat && button.current?.offsetParent && button.current.click(), SHORTCUT_OPTIONS);
  return (
    <Button aria-keyshortcuts={keys} {...props} ref={button} onClick={(event) => event.detail < 2 && onClick?.(event)}>
      {children}
      <span aria-hidden className="contents max-md:hidden">
        <Kbd>{keys.replace("Shift+", "⇧")}</Kbd>
      </span>
    </Button>
  );
}
