import { decisionRows } from "./decisions";
import { answerRows, controlRows, deadLetterRows, incidentRows, queueRows } from "./governance";
import type { ReadModel } from "./rows";
import { fillRows, markRows, orderRows } from "./trading";

export const READ_MODELS: readonly ReadModel[] = [
  decisionRows,
  markRows,
  orderRows,
  fillRows,
  queueRows,
  answerRows,
  controlRows,
  incidentRows,
  deadLetterRows,
];
