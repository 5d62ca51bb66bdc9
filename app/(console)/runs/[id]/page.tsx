import { RunScreen } from "@/components/runs/run-screen";
import { page } from "@/components/shell/page";
import { queryClient, trpc } from "@/components/trpc/server";

export const metadata = { title: "Run" };

export default page<{ id: string }>("read", async ({ params }) => {
  const id = decodeURIComponent((await params).id);
  await queryClient().prefetchQuery(trpc.runs.get.queryOptions({ id }));
  return <RunScreen id={id} />;
});
