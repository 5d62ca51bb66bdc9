import { useEffect, useState } from "react";

/** The time, anew each second. The server renders it as undefined, since its own would be old by the time it is shown. */
export function useNow(): number | undefined {
  const [now, setNow] = useState<number>();
  useEffect(() => {
    setNow(Date.now());
    const timer = setInterval(() => setNow(Date.now()), 1_000);
    return () => clearInterval(timer);
  }, []);
  return now;
}
