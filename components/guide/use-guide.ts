import { useSyncExternalStore } from "react";
import { usePerson } from "@/components/shell/person";

function subscribe(onChange: () => void): () => void {
  addEventListener("storage", onChange);
  return () => removeEventListener("storage", onChange);
}

/** Whether this person still wants the first-run guide in this browser. */
export function useGuide(): { isShown: boolean; show(isShown: boolean): void } {
  const key = `guide-dismissed ${usePerson().id}`;
  return {
    isShown: useSyncExternalStore(
      subscribe,
      () => localStorage.getItem(key) !== "true",
      () => false,
    ),
    show(isShown) {
      localStorage.setItem(key, String(!isShown));
      // The browser tells only the other tabs.
      dispatchEvent(new Event("storage"));
    },
  };
}
