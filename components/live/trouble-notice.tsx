"use client";

import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { useLive } from "./live";
import { useHealth } from "./use-health";

export function TroubleNotice(): ReactNode {
  const { error } = useHealth(useLive().down);
  return error && <Notice tone="negative">{error}</Notice>;
}
