import { ARCHIVES } from "./archives.js";
import { BASELINES } from "./baselines.js";
import { CHAINS } from "./chains.js";
import { CHILDREN_AND_MODES } from "./children-and-modes.js";
import { NET_CHANGE } from "./net-change.js";
import { COMPARE_ONE_SCORE } from "./compare-one-score.js";
import { COMPARE } from "./compare.js";
import { CONTRASTS } from "./contrasts.js";
import { CURRICULA } from "./curricula.js";
import { DESIGNS } from "./designs.js";
import { GAIN } from "./gain.js";
import { GRADED } from "./graded.js";
import type { Scenario } from "./judge.js";
import { LOOPS } from "./loops.js";
import { ONE_SCORE } from "./one-score-runs.js";
import { SCREENING } from "./screening.js";
import { TASK_ORDER } from "./task-order.js";

/** In the order of the tables in reports/calibration.md. */
export const SCENARIOS: Scenario[] = [
  ...ARCHIVES,
  ...DESIGNS,
  ...GRADED,
  ...SCREENING,
  ...NET_CHANGE,
  ...GAIN,
  ...ONE_SCORE,
  ...CONTRASTS,
  ...LOOPS,
  ...COMPARE,
  ...COMPARE_ONE_SCORE,
  ...CHILDREN_AND_MODES,
  ...BASELINES,
  ...TASK_ORDER,
  ...CURRICULA,
  ...CHAINS,
];
