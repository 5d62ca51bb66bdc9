import { DeadLink } from "@/components/auth/dead-link";
import { Door } from "@/components/auth/door";
import { JoinForm } from "@/components/auth/join-form";
import { page } from "@/components/shell/page";
import { requestContext } from "@/components/trpc/server";
import { holderOfLink } from "@/server/auth/links";
import { toPerson } from "@/server/auth/people";

export const metadata = { title: "Choose a password" };

export default page("public", async ({ searchParams }) => {
  const token = String((await searchParams).token);
  const holder = await holderOfLink((await requestContext()).db, token);
  if (!holder) return <DeadLink reason="It has been used, replaced or has expired. Ask an admin for a new one." />;
  const { name, email } = toPerson(holder);
  return (
    <Door
      title={holder.joinedAt ? "Choose a new password" : `Welcome, ${name}`}
      description={
        holder.joinedAt ? "This signs you out everywhere else." : "Choose a password to accept your invitation."
      }
    >
      <JoinForm token={token} email={email} />
    </Door>
  );
});
