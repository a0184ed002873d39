// The agent types each score, and may slip into another unit, as with 83.1 among scores near 0.83.
import { InputError, type Warn } from "../../model/problems.js";
import { warnOfLines, type Experiment } from "./experiment.js";

/** Scores that are this many times apart may be in different units. */
const LEAST_LEAP = 30;
/** Scores that are within this factor are on one scale. */
const SAME_SCALE = 3;
/** The ratios that a percentage has to a fraction of about the same worth. */
const PERCENT_RATIOS = [80, 125] as const;

type Scored = Experiment & { score: number };

/** A true leap lasts, since later edits build on it. One that doesn't is refused, and any other is named. */
export function checkScale(experiments: readonly Experiment[], file: string, warn: Warn): void {
  const scored = experiments.filter((each): each is Scored => Boolean(each.score));
  // Near zero, a ratio says nothing of the unit.
  if (scored.some(({ score }) => score < 0) && scored.some(({ score }) => score > 0)) return;
  const leaps: Scored[] = [];
  let parent: Scored | undefined;
  for (const [index, child] of scored.entries()) {
    if (parent && factorBetween(parent, child) >= LEAST_LEAP) {
      const isSlip =
        child.status === "keep" &&
        (isPercentOfFraction(parent, child) || isUndone(parent, scored.slice(index + 1)));
      if (isSlip) throw otherScale(parent, child, file);
      leaps.push(child);
    }
    if (child.status === "keep") parent = child;
  }
  warnOfLines(
    warn,
    `A score differs from its parent's by a factor of ${LEAST_LEAP} or more, and was read as ` +
      "written. Check that both are in one unit.",
    file,
    leaps,
  );
}

function factorBetween(a: Scored, b: Scored): number {
  return Math.max(a.score / b.score, b.score / a.score);
}

function isPercentOfFraction(a: Scored, b: Scored): boolean {
  const factor = factorBetween(a, b);
  const fitsPercent = Math.min(a.score, b.score) > 0.01 && Math.max(a.score, b.score) <= 100;
  return fitsPercent && factor >= PERCENT_RATIOS[0] && factor <= PERCENT_RATIOS[1];
}

/** Whether the next kept score is back on the parent's scale, or else all of several later ones are. */
function isUndone(parent: Scored, later: readonly Scored[]): boolean {
  const isBack = (other: Scored): boolean => factorBetween(parent, other) <= SAME_SCALE;
  const nextKept = later.find(({ status }) => status === "keep");
  return nextKept ? isBack(nextKept) : later.length > 1 && later.every(isBack);
}

function otherScale(parent: Scored, child: Scored, file: string): InputError {
  return new InputError(
    `${file}, line ${child.line}`,
    `the kept score ${child.score} seems not to be on the scale of ${parent.score}, on line ${parent.line}.`,
    "Write every score in one unit. If both are right, write the run as tables.",
  );
}
