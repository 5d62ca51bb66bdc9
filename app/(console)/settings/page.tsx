import { SettingsScreen } from "@/components/settings/settings-screen";
import { page } from "@/components/shell/page";
import { queryClient, trpc } from "@/components/trpc/server";

export const metadata = { title: "Settings" };

export default page("read", async () => {
  await queryClient().prefetchQuery(trpc.people.directory.queryOptions());
  return <SettingsScreen />;
});
