"use client";

import { Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useHotkeys } from "react-hotkeys-hook";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Kbd } from "@/components/ui/kbd";
import { Jumps } from "./jumps";
import { Shortcuts } from "./shortcuts";

/** The command palette and the list of shortcuts, on every page. */
export function Palette(): ReactNode {
  const [shown, show] = useState<"jumps" | "shortcuts" | null>(null);
  const close = (): void => show(null);
  useHotkeys("mod+k", () => show(shown === "jumps" ? null : "jumps"), {
    preventDefault: true,
    enableOnFormTags: true,
    enableOnContentEditable: true,
  });
  useHotkeys("?", () => show("shortcuts"), { useKey: true, ignoreModifiers: true });
  return (
    <>
      <Button variant="ghost" aria-keyshortcuts="Control+K Meta+K" className="px-2" onClick={() => show("jumps")}>
        <Search />
        <span className="flex items-center gap-1.5 max-lg:sr-only">
          Jump to <Kbd>Ctrl K</Kbd>
        </span>
      </Button>
      <Dialog
        open={shown === "jumps"}
        onOpenChange={close}
        title="Jump to"
        description="A page, a desk, a symbol, or an id that you paste."
        className="max-w-lg"
      >
        <Jumps onJump={close} onShortcuts={() => show("shortcuts")} />
      </Dialog>
      <Dialog
        open={shown === "shortcuts"}
        onOpenChange={close}
        title="Keyboard shortcuts"
        description="Single keys work while no field has the focus."
      >
        <Shortcuts />
      </Dialog>
    </>
  );
}
