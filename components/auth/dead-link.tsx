import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { signInPath } from "@/server/auth/paths";
import { Door } from "./door";

export function DeadLink({ reason }: { reason: string }): ReactNode {
  return (
    <Door title="This link does not work" description={reason}>
      <Button asChild>
        <Link href={signInPath("/")}>Go to sign-in</Link>
      </Button>
    </Door>
  );
}
