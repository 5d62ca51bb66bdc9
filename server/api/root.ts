import { accountRouter } from "./routers/account";
import { agentsRouter } from "./routers/agents";
import { approvalsRouter } from "./routers/approvals";
import { arenaRouter } from "./routers/arena";
import { auditRouter } from "./routers/audit";
import { connectionsRouter } from "./routers/connections";
import { decisionsRouter } from "./routers/decisions";
import { desksRouter } from "./routers/desks";
import { erasureRouter } from "./routers/erasure";
import { experimentsRouter } from "./routers/experiments";
import { explorerRouter } from "./routers/explorer";
import { haltsRouter } from "./routers/halts";
import { importsRouter } from "./routers/imports";
import { jobsRouter } from "./routers/jobs";
import { liveRouter } from "./routers/live";
import { manageDesksRouter } from "./routers/manage-desks";
import { noticesRouter } from "./routers/notices";
import { operationsRouter } from "./routers/operations";
import { outsideAgentsRouter } from "./routers/outside-agents";
import { peopleRouter } from "./routers/people";
import { policiesRouter } from "./routers/policies";
import { runsRouter } from "./routers/runs";
import { router } from "./trpc";

// One line a router.
const routers = {
  account: accountRouter,
  arena: arenaRouter,
  audit: auditRouter,
  connections: connectionsRouter,
  erasure: erasureRouter,
  decisions: decisionsRouter,
  experiments: experimentsRouter,
  explorer: explorerRouter,
  desks: desksRouter,
  imports: importsRouter,
  jobs: jobsRouter,
  manageDesks: manageDesksRouter,
  agents: agentsRouter,
  approvals: approvalsRouter,
  halts: haltsRouter,
  notices: noticesRouter,
  operations: operationsRouter,
  outsideAgents: outsideAgentsRouter,
  people: peopleRouter,
  policies: policiesRouter,
  runs: runsRouter,
};

export const appRouter = router({ ...routers, live: liveRouter(router(routers)) });

export type AppRouter = typeof appRouter;
