import { CompareScreen } from "@/components/runs/compare-screen";
import { page } from "@/components/shell/page";

export const metadata = { title: "Compare runs" };

export default page("read", () => <CompareScreen />);
