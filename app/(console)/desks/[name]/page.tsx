import { notFound } from "next/navigation";
import { DeskScreen } from "@/components/desks/desk-screen";
import { page } from "@/components/shell/page";
import { queryClient, trpc } from "@/components/trpc/server";

export const metadata = { title: "Desk" };

export default page<{ name: string }>("read", async ({ params }) => {
  const { name: desk } = await params;
  const cache = queryClient();
  if (!(await cache.fetchQuery(trpc.desks.list.queryOptions())).some(({ name }) => name === desk)) notFound();
  await Promise.all([
    cache.prefetchQuery(trpc.desks.get.queryOptions({ desk })),
    cache.prefetchQuery(trpc.desks.history.queryOptions({ desk })),
  ]);
  return <DeskScreen name={desk} />;
});
