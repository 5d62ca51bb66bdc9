import type { ReactNode } from "react";
import { Kbd } from "@/components/ui/kbd";

const SHORTCUTS: Record<string, Record<string, string[]>> = {
  Everywhere: { "Jump to a page, a symbol or an id": ["Ctrl K", "⌘ K"], "Show this list": ["?"] },
  Approvals: {
    "Next and previous request": ["J", "K"],
    Approve: ["Shift A"],
    "Approve fewer shares": ["E"],
    "Reject, with a reason": ["R"],
    "Answer a question": ["1 to 6"],
    "Tick a row, to reject several": ["X"],
    "Go on from an answered card": ["N"],
  },
  "A decision": { "Next and previous event": ["J", "K"], "Close the event's panel": ["Esc"] },
  Charts: { "Move the readout": ["←", "→", "Home", "End"] },
};

export function Shortcuts(): ReactNode {
  return Object.entries(SHORTCUTS).map(([place, shortcuts]) => (
    <section key={place} className="mt-3 border-t pt-3">
      <h3 className="mb-1 text-faint text-xs">{place}</h3>
      <dl>
        {Object.entries(shortcuts).map(([does, keys]) => (
          <div key={does} className="flex items-center justify-between gap-4 py-1">
            <dt>{does}</dt>
            <dd className="flex gap-1 text-muted">
              {keys.map((key) => (
                <Kbd key={key}>{key}</Kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  ));
}
