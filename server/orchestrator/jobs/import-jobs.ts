import { z } from "zod";
import { importPrices } from "@/server/orchestrator/manage/import-prices";
import { uploadedFile, uploadRequest } from "@/server/orchestrator/manage/uploads";
import { previewPrices } from "@/server/trading/imports/preview";
import { defineJob } from "./kind";

/** Reading is synchronous and can take seconds, so it stays off the console's thread. */
export const previewUploadJob = defineJob({
  name: "preview-upload",
  queue: "short",
  input: uploadRequest,
  run: async (request) => previewPrices(await uploadedFile(request), request.options),
});

export const importUploadJob = defineJob({
  name: "import-upload",
  queue: "short",
  input: uploadRequest.extend({ by: z.string() }),
  run: (request, { conclude }) =>
    conclude(async (tx) => {
      const [file] = await importPrices(tx, request.by, [await uploadedFile(request)], request.options);
      return { added: file?.added ?? 0 };
    }),
});
