"use client";

import { signOut } from "next-auth/react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { signInPath } from "@/server/auth/paths";
import { Door } from "./door";

export function NoRole({ email }: { email: string }): ReactNode {
  return (
    <Door
      title="You hold no role"
      description={`You are signed in as ${email}. If you were just invited, a second person still has to countersign your role in Settings.`}
    >
      <div className="grid gap-2">
        <Button variant="primary" onClick={() => location.reload()}>
          Check again
        </Button>
        <Button onClick={() => signOut({ redirectTo: signInPath("/") })}>Sign out</Button>
      </div>
    </Door>
  );
}
