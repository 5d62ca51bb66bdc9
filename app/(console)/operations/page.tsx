import { OperationsScreen } from "@/components/operations/operations-screen";
import { page } from "@/components/shell/page";
import { queryClient, trpc } from "@/components/trpc/server";

export const metadata = { title: "Operations" };

export default page("read", async () => {
  await queryClient().prefetchQuery(trpc.operations.health.queryOptions());
  return <OperationsScreen />;
});
