import type { Database } from "@/db/client";
import { whileCallingModel } from "@/server/orchestrator/jobs/model-calls";
import { firstName, modelServer } from "@/server/testing/model-server";

/** For the length of `work`, traders call a local stand-in for a model, which answers after `delayMs`. */
export async function onModel<T>(db: Database, delayMs: number, work: () => Promise<T>): Promise<T> {
  const server = await modelServer((heard) => firstName(heard), { delayMs });
  Object.assign(process.env, server.env());
  try {
    return await whileCallingModel(db, work);
  } finally {
    for (const name of Object.keys(server.env())) delete process.env[name];
    await server.close();
  }
}
