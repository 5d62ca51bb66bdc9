import { DesksScreen } from "@/components/desks/desks-screen";
import { page } from "@/components/shell/page";
import { queryClient, trpc } from "@/components/trpc/server";

export const metadata = { title: "Desks" };

export default page("read", async () => {
  await queryClient().prefetchQuery(trpc.desks.list.queryOptions());
  return <DesksScreen />;
});
