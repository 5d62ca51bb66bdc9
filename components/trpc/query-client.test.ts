import { TRPCError } from "@trpc/server";
import { expect, test, vi } from "vitest";
import { createQueryClient } from "./query-client";

test("a page's render asks only once for what is refused", async () => {
  const queryFn = vi.fn().mockRejectedValue(new TRPCError({ code: "FORBIDDEN" }));
  await createQueryClient().prefetchQuery({ queryKey: ["account"], queryFn });
  expect(queryFn).toHaveBeenCalledOnce();
});
