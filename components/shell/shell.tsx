import type { ReactNode } from "react";
import { Sidebar } from "./sidebar";
import { TopBar } from "./top-bar";

interface ShellProps {
  /** Controls that the top bar shows on every page. */
  controls?: ReactNode;
  /** Notices that stand above every page. */
  notices?: ReactNode;
  children: ReactNode;
}

/** A page's sections stack with an even gap. One with `flex-1` takes the rest of the window's height. */
export function Shell({ controls, notices, children }: ShellProps): ReactNode {
  return (
    <div className="flex min-h-dvh">
      <a href="#content" className="popover fixed top-2 left-2 not-focus:-translate-y-20 px-3 py-2">
        Skip to content
      </a>
      <aside className="sticky top-0 h-dvh w-56 shrink-0 max-md:hidden [&>div]:pt-0">
        <Sidebar />
      </aside>
      <div className="flex min-w-0 flex-1 flex-col bg-surface md:border-l">
        <TopBar>{controls}</TopBar>
        <main id="content" className="mx-auto flex w-full max-w-[100rem] flex-1 flex-col gap-5 p-4 md:p-6">
          {notices}
          {children}
        </main>
      </div>
    </div>
  );
}
