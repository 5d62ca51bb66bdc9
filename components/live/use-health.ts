import { useQuery } from "@tanstack/react-query";

const ASK_EVERY_MS = 10_000;
const ASK_IN_TROUBLE_EVERY_MS = 2_000;

interface Health {
  /** False in an outage. Without a worker the console itself is still well. */
  ok?: boolean;
  /** Why nothing trades. */
  error?: string;
}

/** The server answers this even while its database is away. Empty until it has. */
export function useHealth(isInDoubt = false): Health {
  const { data = {} } = useQuery({
    queryKey: ["health"],
    queryFn: async (): Promise<Health> => (await fetch("/api/health")).json(),
    retry: false,
    refetchInterval: ({ state }) => (isInDoubt || state.data?.error ? ASK_IN_TROUBLE_EVERY_MS : ASK_EVERY_MS),
  });
  return data;
}
