"use client";

import { Printer } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Button } from "@/components/ui/button";

/** Paper is white, so the page also leaves the dark theme while it prints. */
export function PrintButton(): ReactNode {
  useEffect(() => {
    const { classList } = document.documentElement;
    const listening = new AbortController();
    function lighten(): void {
      if (!classList.contains("dark")) return;
      classList.remove("dark");
      addEventListener("afterprint", () => classList.add("dark"), { once: true });
    }
    addEventListener("beforeprint", lighten, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return (
    <Button variant="primary" className="print:hidden" onClick={() => print()}>
      <Printer /> Print
    </Button>
  );
}
