import { accountRouter } from "./routers/account";
import { desksRouter } from "./routers/desks";
import { jobsRouter } from "./routers/jobs";
import { liveRouter } from "./routers/live";
import { peopleRouter } from "./routers/people";
import { router } from "./trpc";

// One line a router.
export const appRouter = router({
  account: accountRouter,
  desks: desksRouter,
  jobs: jobsRouter,
  live: liveRouter,
  people: peopleRouter,
});

export type AppRouter = typeof appRouter;
