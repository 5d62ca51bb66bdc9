import { z } from "zod";
import { aDesk } from "@/server/api/inputs";
import { procedure, router } from "@/server/api/trpc";
import { maySelfApprove } from "@/server/auth/self-approval";
import { modeSchema } from "@/server/governance/gates/mode";
import { clockSchema } from "@/server/orchestrator/commands";
import { TEMPLATE_NAMES, TEMPLATES } from "@/server/orchestrator/desks/templates";
import { folderBacktestJob } from "@/server/orchestrator/jobs/folder-backtest-job";
import { startJob } from "@/server/orchestrator/jobs/jobs";
import { createLiveDesk } from "@/server/orchestrator/live/create";
import { archiveDesk } from "@/server/orchestrator/manage/archive";
import { resumeBacktest, simulatedBacktestConfig, startBacktest } from "@/server/orchestrator/manage/backtests";
import { setClock, stepClock } from "@/server/orchestrator/manage/clock";
import { createImportedDesk, createPaperDesk } from "@/server/orchestrator/manage/create";
import { dataDirectory, dataFolderPath, dataFolders } from "@/server/orchestrator/manage/data-folders";
import { closeIncident } from "@/server/orchestrator/manage/incidents";
import { answerModeRequest, changeMode } from "@/server/orchestrator/manage/mode";
import {
  folderBacktestRequest,
  importedDeskRequest,
  liveDeskRequest,
  paperDeskRequest,
  simulatedBacktestRequest,
} from "@/server/orchestrator/manage/requests";

const aMode = aDesk.extend({ mode: modeSchema });

export const manageDesksRouter = router({
  templates: procedure("read").query(() =>
    TEMPLATE_NAMES.map((name) => ({ name, title: TEMPLATES[name].title, summary: TEMPLATES[name].summary })),
  ),

  create: procedure("desk.manage")
    .input(paperDeskRequest)
    .mutation(async ({ ctx, input }) => ({ desk: (await createPaperDesk(ctx.db, ctx.person.id, input)).name })),

  createImported: procedure("desk.manage")
    .input(importedDeskRequest)
    .mutation(async ({ ctx, input }) => ({ desk: (await createImportedDesk(ctx.db, ctx.person.id, input)).name })),

  createLive: procedure("desk.manage")
    .input(liveDeskRequest)
    .mutation(async ({ ctx, input }) => ({ desk: (await createLiveDesk(ctx.db, ctx.person.id, input)).name })),

  archive: procedure("desk.manage")
    .input(aDesk)
    .mutation(({ ctx, input }) => archiveDesk(ctx.db, ctx.person.id, input.desk)),

  setMode: procedure("desk.manage")
    .input(aMode)
    .mutation(async ({ ctx: { db, person }, input }) =>
      changeMode(db, person.id, { ...input, maySelfApprove: await maySelfApprove(db) }),
    ),

  answerMode: procedure("mode.countersign")
    .input(aMode.extend({ agrees: z.boolean() }))
    .mutation(({ ctx, input }) => answerModeRequest(ctx.db, ctx.person.id, input)),

  setClock: procedure("operate")
    .input(clockSchema.partial().extend(aDesk.shape))
    .mutation(({ ctx, input }) => setClock(ctx.db, ctx.person.id, input)),

  step: procedure("operate")
    .input(aDesk)
    .mutation(({ ctx, input }) => stepClock(ctx.db, ctx.person.id, input.desk)),

  closeIncident: procedure("operate")
    .input(aDesk.extend({ seq: z.int() }))
    .mutation(({ ctx, input }) => closeIncident(ctx.db, ctx.person.id, input.desk, input.seq)),

  dataFolders: procedure("operate").query(async () => ({ directory: dataDirectory(), folders: await dataFolders() })),

  backtestSimulation: procedure("operate")
    .input(simulatedBacktestRequest)
    .mutation(({ ctx, input }) =>
      startBacktest(ctx.db, ctx.person, { name: input.name, config: simulatedBacktestConfig(input) }),
    ),

  /** Returns the job that checks the folder. Its result names the desk. */
  backtestFolder: procedure("operate")
    .input(folderBacktestRequest)
    .mutation(async ({ ctx: { db, person }, input: request }) => {
      if (request.folder !== undefined) await dataFolderPath(request.folder);
      const by = { id: person.id, clearance: person.clearance };
      return startJob(db, folderBacktestJob, { request, by }, { by });
    }),

  continueBacktest: procedure("operate")
    .input(aDesk)
    .mutation(({ ctx, input }) => resumeBacktest(ctx.db, ctx.person, input.desk)),
});
