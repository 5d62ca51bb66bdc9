import { accountRouter } from "./routers/account";
import { approvalsRouter } from "./routers/approvals";
import { desksRouter } from "./routers/desks";
import { haltsRouter } from "./routers/halts";
import { jobsRouter } from "./routers/jobs";
import { liveRouter } from "./routers/live";
import { noticesRouter } from "./routers/notices";
import { peopleRouter } from "./routers/people";
import { router } from "./trpc";

// One line a router.
export const appRouter = router({
  account: accountRouter,
  desks: desksRouter,
  jobs: jobsRouter,
  live: liveRouter,
  approvals: approvalsRouter,
  halts: haltsRouter,
  notices: noticesRouter,
  people: peopleRouter,
});

export type AppRouter = typeof appRouter;
