import { SearchX } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";

export function NotFound(): ReactNode {
  return (
    <EmptyState icon={SearchX} title="Nothing is at this address" description="Check the link for a missing part.">
      <Button asChild>
        <Link href="/">Go to the overview</Link>
      </Button>
    </EmptyState>
  );
}
