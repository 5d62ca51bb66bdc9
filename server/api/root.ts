import { accountRouter } from "./routers/account";
import { peopleRouter } from "./routers/people";
import { router } from "./trpc";

// One line a router.
export const appRouter = router({
  account: accountRouter,
  people: peopleRouter,
});

export type AppRouter = typeof appRouter;
