import Link from "next/link";
import type { ReactNode } from "react";
import { formatId } from "@/server/mesh/ids";

export function EventLink({ desk, seq }: { desk: string; seq: number }): ReactNode {
  const id = formatId(desk, seq);
  return (
    <Link href={`/decisions/${id}`} prefetch={false} className="link font-mono text-xs">
      {id}
    </Link>
  );
}
