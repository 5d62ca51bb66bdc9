import { createLoader } from "nuqs/server";
import { DecisionsScreen } from "@/components/decisions/decisions-screen";
import { FILTERS, listInput } from "@/components/decisions/filters";
import { deskInAddress } from "@/components/desks/desk-in-address";
import { page } from "@/components/shell/page";
import { queryClient, trpc } from "@/components/trpc/server";

export const metadata = { title: "Decisions" };

export default page("read", async ({ searchParams }) => {
  const query = await searchParams;
  const desk = await deskInAddress(query);
  if (desk)
    await queryClient().prefetchQuery(trpc.decisions.list.queryOptions(listInput(desk, createLoader(FILTERS)(query))));
  return <DecisionsScreen />;
});
