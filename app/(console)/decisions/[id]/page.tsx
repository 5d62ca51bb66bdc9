import { DecisionScreen } from "@/components/decisions/decision-screen";
import { page } from "@/components/shell/page";
import { queryClient, trpc } from "@/components/trpc/server";

export const metadata = { title: "Decision" };

export default page<{ id: string }>("read", async ({ params }) => {
  const id = decodeURIComponent((await params).id);
  await queryClient().prefetchQuery(trpc.decisions.graph.queryOptions({ id }));
  return <DecisionScreen id={id} />;
});
