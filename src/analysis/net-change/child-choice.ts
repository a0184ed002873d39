// Whether the children that count were chosen by their outcomes.
import { NOT_EVALUATED, PASSED } from "../../engine/grader.js";
import { contradictionIn } from "../../engine/same-tasks-check.js";
import { inSplit } from "../../engine/splits.js";
import { sumBy } from "../../model/collections.js";
import { reaches } from "../../model/scores.js";
import { minibatchTotals } from "./minibatch-values.js";
import {
  changesBetween,
  tasksIn,
  valuesOf,
  type Birth,
  type Brood,
  type Unit,
} from "./task-changes.js";

/** Fewer children than this may all go one way by chance. */
export const TELLING_CHILDREN = 5;

export function allBirths({ grader }: Brood): Birth[] {
  return grader.run.revisions.filter((revision): revision is Birth => revision.child !== undefined);
}

/**
 * Whether only children that did well on what they were shown were evaluated. A log may list those
 * alone, so it takes an evaluated child that did no better to show that there was no screen.
 */
export function wasScreened(brood: Brood): boolean {
  const { grader } = brood;
  const births = allBirths(brood);
  const hasMinibatches = births.some((birth) => minibatchTotals(brood, birth));
  if (grader.run.draw !== "screened" && !hasMinibatches) return false;
  const isRejected = (birth: Birth): boolean => !grader.wasEvaluated(birth.child);
  return births.some(isRejected) || !births.some((birth) => didWorseOnShown(brood, birth));
}

/** A tie shows nothing, since some screens accept one. */
function didWorseOnShown(brood: Brood, birth: Birth): boolean {
  const totals = minibatchTotals(brood, birth);
  if (totals) return !reaches(totals.after, totals.before);
  return totalChange(brood, birth, birth.shown ?? birth.targets, "scores") < 0;
}

export function totalChange(
  brood: Brood,
  birth: Birth,
  among: readonly number[],
  unit: Unit,
): number {
  const before = valuesOf(brood, birth.parent, unit);
  const { changes } = changesBetween(before, valuesOf(brood, birth.child, unit), among);
  return sumBy(changes, (change) => change);
}

/** Whether any child is compared with its parent on a task that it was shown. */
export function comparesShownTasks({ grader, births }: Brood, split: string | undefined): boolean {
  const { run } = grader;
  if (run.sameTasks === false && !contradictionIn(run)?.mayOverlap) return false;
  return births.some(({ child, targets, shown = targets }) => {
    const verdicts = grader.verdictsOf(child);
    // A screen that doesn't name its tasks may have used any.
    if (shown.length === 0) return births.every((birth) => shownCount(birth) === 0);
    return shown.some((task) => verdicts[task] !== NOT_EVALUATED && inSplit(run, task, split));
  });
}

function shownCount({ targets, shown = targets }: Birth): number {
  return shown.length;
}

/** The sign of a loop that tries the target first, and logs no child that failed it. */
export function repairedEveryTarget({ grader, births }: Brood): boolean {
  const aimed = births.filter(({ targets }) => targets.length > 0);
  if (grader.rules.allChildren || aimed.length < TELLING_CHILDREN) return false;
  return aimed.every(({ child, targets }) =>
    targets.every((task) => grader.verdictsOf(child)[task] === PASSED),
  );
}

/** Whether children that work were left out for their scores: as not kept, or as not viable. */
export function wasKeptByScore(brood: Brood, split: string | undefined, unit: Unit): boolean {
  const { grader, births } = brood;
  const counted = new Set(births);
  const leftOut = allBirths(brood).filter(
    (birth) => !counted.has(birth) && grader.wasEvaluated(birth.child),
  );
  const isUnkept = ({ viable, kept }: Birth): boolean => viable && kept === false;
  if (births.every(({ kept }) => kept) && leftOut.some(isUnkept)) return true;

  const among = tasksIn(grader, split);
  const changeOf = (birth: Birth): number => totalChange(brood, birth, among, unit);
  // A child that crashed passes nothing, and is rightly not viable.
  const works = ({ child }: Birth): boolean =>
    unit === "scores" || grader.verdictsOf(child).includes(PASSED);
  const refused = leftOut.filter((birth) => !birth.viable && works(birth));
  return (
    refused.length > 0 &&
    births.length + refused.length >= TELLING_CHILDREN &&
    births.every((birth) => changeOf(birth) >= 0) &&
    refused.every((birth) => changeOf(birth) <= 0)
  );
}
