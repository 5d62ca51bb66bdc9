import { DeadLink } from "@/components/auth/dead-link";
import { Door } from "@/components/auth/door";
import { FirstRunForm } from "@/components/auth/first-run-form";
import { page } from "@/components/shell/page";
import { requestContext } from "@/components/trpc/server";
import { opensFirstRun } from "@/server/auth/first-run";

export const metadata = { title: "Create the first account" };

export default page("public", async ({ searchParams }) => {
  const token = String((await searchParams).token);
  if (!(await opensFirstRun((await requestContext()).db, token))) {
    return (
      <DeadLink reason="The first account exists already, or this is not the whole link that the server printed." />
    );
  }
  return (
    <Door
      title="Create the first account"
      description="It holds every role. You can invite others later."
      footer="Until a second approver joins, you may stand for both people where an act takes two."
    >
      <FirstRunForm token={token} />
    </Door>
  );
});
