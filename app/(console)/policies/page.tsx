import { PoliciesScreen } from "@/components/policies/policies-screen";
import { page } from "@/components/shell/page";
import { queryClient, trpc } from "@/components/trpc/server";

export const metadata = { title: "Policies" };

export default page("read", async () => {
  const { version: number } = await queryClient().fetchQuery(trpc.policies.standing.queryOptions());
  await queryClient().prefetchQuery(trpc.policies.version.queryOptions({ number }));
  return <PoliciesScreen />;
});
