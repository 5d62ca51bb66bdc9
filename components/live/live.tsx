"use client";

import { useSubscription } from "@trpc/tanstack-react-query";
import {
  createContext,
  type ReactNode,
  use,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
  useSyncExternalStore,
} from "react";
import { useTRPC } from "@/components/trpc/client";
import { useRefresher } from "./use-refresher";
import { useWatched } from "./use-watched";

/** The server speaks at least every 1.6 s. */
const SILENCE_MS = 4_000;

interface Live {
  /** False until the first message, and from a few seconds after the last. */
  connected: boolean;
  /** Not connected, and not merely because the page has just opened. */
  down: boolean;
}

const LiveContext = createContext<Live>({ connected: false, down: false });

function onVisibilityChange(notify: () => void): () => void {
  document.addEventListener("visibilitychange", notify);
  return () => document.removeEventListener("visibilitychange", notify);
}

/** Holds the tab's one stream, which keeps every query marked `meta: { live: true }` up to date. */
export function LiveProvider({ children }: { children: ReactNode }): ReactNode {
  const [state, setState] = useState<"opening" | "up" | "down">("opening");
  const watchdog = useRef<ReturnType<typeof setTimeout>>(undefined);
  const refresh = useRefresher();
  // A browser allows six connections to a server. Streams in hidden tabs would use them up, and block a halt.
  const visible = useSyncExternalStore(
    onVisibilityChange,
    () => !document.hidden,
    () => true,
  );

  const stream = useSubscription(
    useTRPC().live.changes.subscriptionOptions(useWatched(), {
      enabled: visible,
      onData(message) {
        setState("up");
        watch();
        refresh(message);
      },
      onError() {
        setState("down");
        // If access has ended, these are refused too, which leads to the sign-in page.
        refresh();
      },
    }),
  );

  const reconnect = useEffectEvent(stream.reset);

  function watch(): void {
    clearTimeout(watchdog.current);
    watchdog.current = setTimeout(() => {
      setState("down");
      reconnect();
      watch();
    }, SILENCE_MS);
  }

  const startWatching = useEffectEvent(watch);
  useEffect(() => {
    if (visible) startWatching();
    else setState("opening");
    return () => clearTimeout(watchdog.current);
  }, [visible]);

  const live = useMemo(() => ({ connected: state === "up", down: state === "down" }), [state]);
  return <LiveContext value={live}>{children}</LiveContext>;
}

export function useLive(): Live {
  return use(LiveContext);
}
