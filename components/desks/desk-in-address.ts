import { queryClient, trpc } from "@/components/trpc/server";
import { defaultDesk } from "./listing";

/** On the server: the desk in `?desk=`, or else the default one. */
export async function deskInAddress({ desk }: { desk?: string | string[] }): Promise<string | undefined> {
  return [desk].flat()[0] ?? defaultDesk(await queryClient().fetchQuery(trpc.desks.list.queryOptions()))?.name;
}
