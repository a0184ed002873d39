// The unit in which two sides are compared, and the margin in that unit.
import { distinct } from "../../model/collections.js";
import { hasOneScore } from "../../model/one-score.js";
import type { Margins } from "../../model/options.js";
import { InputError } from "../../model/problems.js";
import { listOf, quote } from "../../model/text.js";
import type { Obstacle } from "../shared/verdict.js";
import type { ScoredSubject, TaskScores } from "./aligned-scores.js";
import type { Favoured } from "./claim-check.js";

export interface ScoreScale {
  direction: 1 | -1;
  /** Absent where scores are graded. */
  fullMarks?: number;
  margin?: number;
}

/** A merit for each side: the best that there can be for one, and the worst for the other. */
export interface Extremes {
  a: number;
  b: number;
}

const POINTS = 100;

/** A share that is written in per cent is nearly always above this. */
const LEAST_PER_CENT = 10;

const OTHER_SCALES: Obstacle = {
  because: "One side's scores seem to run from 0 to 1, and the other's from 0 to 100.",
  remedy: "Put them on one scale. If they are on one, state it with --pass-at.",
};

export function scaleOf(subjects: readonly ScoredSubject[], margins: Margins): ScoreScale {
  const { direction, rules } = subjects[0]!.grader;
  if (subjects.some(({ grader }) => grader.direction !== direction)) {
    throw new InputError(
      "compare",
      "a lower score is better in some of the inputs, and a higher one in others.",
      "Choose one scoring with --scoring, or say which way is better with --lower-is-better or --higher-is-better.",
    );
  }
  refuseOtherMetrics(subjects);
  const { margin, scoreMargin } = margins;
  if (subjects.some(({ scorebook }) => scorebook.graded)) {
    if (margin !== undefined && scoreMargin === undefined) {
      throw new InputError(
        "--margin",
        "the scores are graded.",
        "Give --score-margin, in their unit.",
      );
    }
    return { direction, margin: scoreMargin };
  }
  const fullMarks = Math.max(1, rules.passAt);
  const inScores = margin === undefined ? scoreMargin : (margin / POINTS) * fullMarks;
  return { direction, fullMarks, margin: inScores };
}

function refuseOtherMetrics(subjects: readonly ScoredSubject[]): void {
  const measures = distinct(
    subjects.map(({ run }) => (hasOneScore(run) ? quote(run.metric!) : "scores on tasks")),
  );
  if (measures.length < 2) return;
  throw new InputError(
    "compare",
    `the inputs measure different things: ${listOf(measures, 4)}.`,
    "Compare runs of one metric. If these are one, export the runs and give them one name in the column metric of runs.csv.",
  );
}

export function scalesObstacle(
  a: readonly TaskScores[],
  b: readonly TaskScores[],
  { grader }: ScoredSubject,
): Obstacle | undefined {
  if (hasOneScore(grader.run) || grader.direction === -1 || grader.rules.passAt !== 1)
    return undefined;
  const highest = [a, b].map((side) => meritRange(side).best);
  const higher = Math.max(...highest);
  const differ = Math.min(...highest) <= 1 && higher > LEAST_PER_CENT && higher <= POINTS;
  return differ ? OTHER_SCALES : undefined;
}

/** Scores that all lie from 0 to 1 could be anywhere there. Others are bounded by those seen. */
export function extremesFavouring(
  favoured: Favoured,
  all: readonly TaskScores[],
  direction: 1 | -1,
): Extremes {
  const seen = meritRange(all);
  const unit = { worst: Math.min(0, direction), best: Math.max(0, direction) };
  const { worst, best } = seen.worst >= unit.worst && seen.best <= unit.best ? unit : seen;
  return favoured === "a" ? { a: best, b: worst } : { a: worst, b: best };
}

function meritRange(all: readonly TaskScores[]): { worst: number; best: number } {
  let worst = Infinity;
  let best = -Infinity;
  for (const { merits } of all) {
    for (const merit of merits) {
      if (merit < worst) worst = merit;
      if (merit > best) best = merit;
    }
  }
  return { worst, best };
}
