import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "@/db/client";
import { type AnswerInput, answer } from "@/server/api/approvals/answer";
import { listWaiting } from "@/server/api/approvals/lists";
import type { Person } from "@/server/auth/people";
import { required } from "@/server/platform/errors";
import { type TestDesk, type TestDeskOptions, testDesk } from "./desk";

let made = 0;

/** Keeps the desk taking in commands, as a server would, until `work` is over. */
export async function whileRunning<T>(desk: Pick<TestDesk, "settle">, work: Promise<T>): Promise<T> {
  const over = Promise.allSettled([work]);
  do await desk.settle();
  while (!(await Promise.race([over, sleep(5, false)])));
  return work;
}

/** A test desk on Postgres, with the queue as people reach it. */
export async function staffedDesk(db: Database, options: TestDeskOptions = {}) {
  const name = `desk-${++made}`;
  const desk = await testDesk({ ...options, db, name });
  async function waiting(person: Person) {
    const { folds } = await listWaiting(db, person);
    return folds.flatMap(({ first, twins }) => [first, ...twins]).filter((request) => request.desk === name);
  }
  return Object.assign(desk, {
    name,
    waiting,
    /** Files a buy, and returns the request that it leads to. */
    async escalate(person: Person, quantity: number, symbol?: string) {
      await desk.file("buy", quantity, symbol);
      const newest = (await waiting(person)).sort((a, b) => a.id.localeCompare(b.id, "en", { numeric: true })).at(-1);
      const { id, hash } = required(newest, "request");
      return { id, hash };
    },
    answer: (person: Person, input: AnswerInput) => whileRunning(desk, answer(db, person, input)),
  });
}
