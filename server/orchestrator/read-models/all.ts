import { AUTONOMY_ROWS } from "./autonomy";
import { decisionRows } from "./decisions";
import { answerRows, controlRows, deadLetterRows, incidentRows, queueRows } from "./governance";
import { LEARNING_ROWS } from "./learning";
import { firingRows, intentRows } from "./policy";
import { policyLoadRows } from "./policy-loads";
import type { ReadModel } from "./rows";
import { runRows } from "./runs";
import { fillRows, markRows, orderRows } from "./trading";

export const READ_MODELS: readonly ReadModel[] = [
  decisionRows,
  runRows,
  policyLoadRows,
  ...AUTONOMY_ROWS,
  ...LEARNING_ROWS,
  markRows,
  orderRows,
  fillRows,
  queueRows,
  answerRows,
  controlRows,
  incidentRows,
  deadLetterRows,
  intentRows,
  firingRows,
];
