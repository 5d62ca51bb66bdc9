import { ArenaScreen } from "@/components/arena/arena-screen";
import { page } from "@/components/shell/page";
import { queryClient, trpc } from "@/components/trpc/server";

export const metadata = { title: "Arena" };

export default page("read", async () => {
  await queryClient().prefetchQuery(trpc.arena.desks.queryOptions());
  return <ArenaScreen />;
});
