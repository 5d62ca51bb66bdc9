import { notFound } from "next/navigation";
import { LayerScreen } from "@/components/architecture/layer-screen";
import { page } from "@/components/shell/page";
import { LAYER_IDS } from "@/server/orchestrator/explorer/names";

export const metadata = { title: "Architecture" };

export default page<{ layer: string }>("read", async ({ params }) => {
  const { layer } = await params;
  return <LayerScreen layer={LAYER_IDS.find((id) => id === layer) ?? notFound()} />;
});
