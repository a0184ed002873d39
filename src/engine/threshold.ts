// Whether the threshold for a pass fits a run's scores.
import { hasOneScore } from "../model/one-score.js";
import type { Warn } from "../model/problems.js";
import { isPartial, reaches } from "../model/scores.js";
import { quote } from "../model/text.js";
import { PASSED, type Grader } from "./grader.js";
import type { Subject } from "./subject.js";

/** What the full evaluations hold, under one scoring. */
interface ScoreRange {
  lowest: number;
  highest: number;
  anyPassed: boolean;
  anyFailed: boolean;
  graded: boolean;
  zeroOrOne: boolean;
  /** Up to two of the tasks that have a score, by their indexes. */
  tasks: Set<number>;
}

/**
 * The threshold for pass/fail scores that the stated one can't tell apart, if these are such.
 * `isShared` says that the stated one also serves other objectives, which may have other scales.
 */
export function fittedThreshold(
  { grader, scorebook }: Subject,
  isShared: boolean,
): number | undefined {
  if (!grader || !scorebook) return undefined;
  const { direction, rules } = grader;
  // Every score is 0 or full marks, and "at most full marks" would pass them all.
  if (direction === -1 && rules.passAt >= 1 && !scorebook.graded) return 0;
  const better = direction === 1 ? 1 : 0;
  const separates = grader.passes(better) && !grader.passes(1 - better);
  return isShared && !separates && scoreRangeOf(grader).zeroOrOne ? better : undefined;
}

export function warnOfThreshold(grader: Grader, warn: Warn): void {
  if (hasOneScore(grader.run)) return;
  const range = scoreRangeOf(grader);
  if (range.tasks.size === 0 || !thresholdMatters(range, grader)) return;
  if (!looksMisplaced(range, grader)) return;
  const { scoring, passAt } = grader.rules;
  const scores = scoring === undefined ? "scores" : `${quote(scoring)} scores`;
  const verdicts = range.anyFailed ? "a task passes" : "every task passes";
  const oneByOne =
    scoring === undefined ? "" : ", taking one --scoring at a time if graded ones differ in scale";
  warn(
    "score-scale",
    "The threshold for a pass doesn't seem to fit the scores, and it decides which tasks are " +
      `failures that could be targets. Set it with --pass-at${oneByOne}.`,
    `${scores} from ${brief(range.lowest)} to ${brief(range.highest)}, and ${verdicts} at ${passAt}`,
  );
}

/** Graded scores are analysed as they are, and need a threshold only to give a pool of failures. */
function thresholdMatters({ graded, tasks }: ScoreRange, { run }: Grader): boolean {
  return !graded || (run.draw !== "none" && tasks.size > 1);
}

function looksMisplaced(range: ScoreRange, { rules, direction }: Grader): boolean {
  const { passAt } = rules;
  // A pass/fail run in which every score is 1 has no failure either, and is on the right scale.
  if (!range.anyFailed) return range.graded || range.lowest < range.highest;
  const exceedsOne = !reaches(1, range.highest);
  // With no pass the pool holds every task, which suits partial credit.
  if (!range.anyPassed) return direction === 1 && passAt > 1 && !exceedsOne;
  return passAt === 1 && exceedsOne;
}

function scoreRangeOf(grader: Grader): ScoreRange {
  const range: ScoreRange = {
    lowest: Infinity,
    highest: -Infinity,
    anyPassed: false,
    anyFailed: false,
    graded: false,
    zeroOrOne: true,
    tasks: new Set(),
  };
  for (const { outcomes } of grader.run.agents.values()) {
    for (let row = 0; row < outcomes.score.length; row++) {
      const score = outcomes.score[row]!;
      if (Number.isNaN(score) || grader.errored(outcomes, row)) continue;
      if (!grader.isFullEvaluation(outcomes, row)) continue;
      range.lowest = Math.min(range.lowest, score);
      range.highest = Math.max(range.highest, score);
      if (grader.verdictAt(outcomes, row) === PASSED) range.anyPassed = true;
      else range.anyFailed = true;
      range.graded ||= isPartial(score, grader.rules.passAt);
      range.zeroOrOne &&= !isPartial(score, 1);
      // Only whether there are several is asked, and a large run has millions of rows.
      if (range.tasks.size < 2) range.tasks.add(outcomes.task[row]!);
    }
  }
  return range;
}

function brief(score: number): number {
  return Number(score.toPrecision(3));
}
