import { deskConfigSchema } from "@/server/orchestrator/config";

export const SAMPLE_FEED = { kind: "simulated", symbols: 1, start: "2021-01-04", days: 80, seed: 1, edge: 0 } as const;

export const SAMPLE_COUNCIL = deskConfigSchema.parse({ feed: SAMPLE_FEED });
