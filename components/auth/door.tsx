import type { ReactNode } from "react";
import { Wordmark } from "@/components/shell/wordmark";

interface DoorProps {
  title: string;
  description: ReactNode;
  footer?: ReactNode;
  children?: ReactNode;
}

/** The frame of every screen that stands before the console. */
export function Door({ title, description, footer, children }: DoorProps): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh max-w-sm flex-col items-center gap-6 px-4 pt-[14vh] pb-8">
      <Wordmark />
      <div className="grid w-full gap-5 rounded-xl border bg-surface p-6 shadow-xs">
        <header className="min-w-0 break-words">
          <h1 className="font-semibold text-lg tracking-tight">{title}</h1>
          <p className="mt-1 text-muted">{description}</p>
        </header>
        {children}
      </div>
      {footer && <p className="px-4 text-center text-faint text-xs leading-5">{footer}</p>}
    </main>
  );
}
