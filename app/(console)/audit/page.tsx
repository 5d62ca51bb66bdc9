import { AuditScreen } from "@/components/audit/audit-screen";
import { page } from "@/components/shell/page";
import { queryClient, trpc } from "@/components/trpc/server";

export const metadata = { title: "Audit" };

export default page("read", async () => {
  await queryClient().prefetchQuery(trpc.audit.logs.queryOptions());
  return <AuditScreen />;
});
