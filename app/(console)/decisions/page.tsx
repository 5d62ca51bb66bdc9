import { createLoader } from "nuqs/server";
import { DecisionsScreen } from "@/components/decisions/decisions-screen";
import { FILTERS, listInput } from "@/components/decisions/filters";
import { defaultDesk } from "@/components/desks/listing";
import { page } from "@/components/shell/page";
import { queryClient, trpc } from "@/components/trpc/server";

export const metadata = { title: "Decisions" };

export default page("read", async ({ searchParams }) => {
  const query = await searchParams;
  const desks = await queryClient().fetchQuery(trpc.desks.list.queryOptions());
  const desk = typeof query.desk === "string" ? query.desk : defaultDesk(desks)?.name;
  if (desk)
    await queryClient().prefetchQuery(trpc.decisions.list.queryOptions(listInput(desk, createLoader(FILTERS)(query))));
  return <DecisionsScreen />;
});
