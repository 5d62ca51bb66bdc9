import { ApprovalsScreen } from "@/components/approvals/approvals-screen";
import { page } from "@/components/shell/page";
import { queryClient, trpc } from "@/components/trpc/server";

export const metadata = { title: "Approvals" };

export default page("read", async ({ searchParams }) => {
  const { request } = await searchParams;
  const { folds } = await queryClient().fetchQuery(trpc.approvals.waiting.queryOptions());
  const id = typeof request === "string" ? request : folds[0]?.first.id;
  if (id) await queryClient().prefetchQuery(trpc.approvals.card.queryOptions({ id }));
  return <ApprovalsScreen />;
});
