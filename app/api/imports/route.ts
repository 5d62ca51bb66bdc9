import { route } from "@/server/api/route";
import { keepUpload } from "@/server/orchestrator/manage/uploads";
import { CountersignError } from "@/server/platform/errors";
import { MAX_FILE_MB } from "@/server/trading/files/limits";

export const POST = route(
  "prices.import",
  async ({ body }) => {
    if (!body) throw new CountersignError("invalid", "The file is empty.");
    return Response.json({ upload: await keepUpload(body as unknown as AsyncIterable<Uint8Array>) });
  },
  { maxBodyBytes: MAX_FILE_MB * 1e6 },
);
