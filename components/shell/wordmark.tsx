import Image from "next/image";
import type { ReactNode } from "react";

export function Wordmark(): ReactNode {
  return (
    <span className="flex items-center gap-2 font-semibold text-base tracking-tight">
      <Image src="/icon.svg" alt="" width={22} height={22} loading="eager" />
      Countersign
    </span>
  );
}
