import { Report } from "@/components/audit/report";
import { page, signedInPerson } from "@/components/shell/page";
import { requestContext } from "@/components/trpc/server";
import { EmptyState } from "@/components/ui/states";
import { readerOf } from "@/server/api/audit/reader";
import { decisionReport } from "@/server/observability/exports/decision-report";
import { type DeskRecord, deskNamed } from "@/server/orchestrator/registry";
import { isCountersignError } from "@/server/platform/errors";

export const metadata = { title: "Decision report" };

function caveatOf({ kind, config: { feed } }: DeskRecord): string {
  const market = feed.kind === "simulated" ? `Its market is simulated, with a planted edge of ${feed.edge}. ` : "";
  return market + (kind === "backtest" ? "It is a backtest, and no evidence of profit." : "");
}

export default page<{ id: string }>("audit.export", async ({ params }) => {
  const [{ db }, person, { id }] = await Promise.all([requestContext(), signedInPerson(), params]);
  try {
    const report = await decisionReport(db, id, readerOf(db, person));
    return <Report report={report} author={person.name} caveat={caveatOf(await deskNamed(db, report.desk))} />;
  } catch (error) {
    if (isCountersignError(error)) return <EmptyState title="There is no report" description={error.message} />;
    throw error;
  }
});
