"use client";

import type { ReactNode } from "react";
import { CopyField } from "@/components/ui/copy-field";
import { Dialog } from "@/components/ui/dialog";
import { Time } from "@/components/ui/time";
import type { Link } from "@/server/auth/links";

export type IssuedLink = Link & { name: string };

export function LinkDialog({ link, onClose }: { link: IssuedLink; onClose: () => void }): ReactNode {
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`Send this link to ${link.name}`}
      description={
        <>
          It sets their password, so send it privately. It works once, until <Time value={link.expiresAt} />, and is not
          shown again.
        </>
      }
    >
      <CopyField label="One-time link" value={location.origin + link.path} />
    </Dialog>
  );
}
