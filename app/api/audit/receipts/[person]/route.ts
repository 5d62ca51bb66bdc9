import { z } from "zod";
import { downloadJson } from "@/server/api/audit/download";
import { parseInput } from "@/server/api/audit/reader";
import { route } from "@/server/api/route";
import { receiptOf } from "@/server/auth/erasure/receipts";

export const GET = route("erase", async (_, { db, params }) => {
  const person = parseInput(z.uuid(), params.person);
  return downloadJson(`erasure-${person}`, await receiptOf(db, person));
});
