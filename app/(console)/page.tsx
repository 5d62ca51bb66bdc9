import { page } from "@/components/shell/page";
import { PageHeader } from "@/components/ui/page-header";

export const metadata = { title: "Overview" };

export default page("read", () => <PageHeader title="Overview" />);
