import { redirect } from "next/navigation";
import { Door } from "@/components/auth/door";
import { SignInForm } from "@/components/auth/sign-in-form";
import { page } from "@/components/shell/page";
import { requestContext } from "@/components/trpc/server";
import { Notice } from "@/components/ui/notice";
import { awaitsFirstPerson } from "@/server/auth/first-run";
import { returnPath } from "@/server/auth/paths";
import { settings } from "@/server/platform/settings";

export const metadata = { title: "Sign in" };

export default page("public", async ({ searchParams }) => {
  const { next, code, error } = await searchParams;
  const { db, person } = await requestContext();
  if (person && !error) redirect(returnPath(next));
  return (
    <Door
      title="Sign in"
      description="Agents propose. Rules and people decide."
      footer="Forgot your password? An admin can make you a link to set a new one."
    >
      {(await awaitsFirstPerson(db)) && (
        <Notice>Nobody has an account yet. Open the one-time link that the server printed when it started.</Notice>
      )}
      <SignInForm returnTo={returnPath(next)} provider={settings().oidc?.name} problem={(code ?? error)?.toString()} />
    </Door>
  );
});
