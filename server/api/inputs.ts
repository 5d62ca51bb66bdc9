import { z } from "zod";
import { deskNameSchema } from "@/server/orchestrator/config";

export const aDesk = z.object({ desk: deskNameSchema });

export const reason = z.string().trim().max(1_000, "A reason may have up to 1,000 characters.");
