// A run's growth in the measure that a reader should see: its scores if it has them, or else its passes.
import { groupBy } from "../../model/collections.js";
import { scoreNameOf } from "../../report/change-text.js";
import {
  fixed,
  points,
  preciseScore,
  rate,
  scoreChange,
  scoreText,
} from "../../report/number-text.js";
import type { Row } from "../../report/row-labels.js";
import type { ChangeNoise } from "../shared/score-noise.js";
import type { Standing } from "../shared/standings.js";
import type { Growth, ScoreChanges } from "./compute.js";

/** How the numbers of one measure are printed and drawn. */
export interface Unit {
  score: (value: number) => string;
  change: (value: number) => string;
  sd: (value: number) => string;
  /** What follows a change in a sentence. */
  suffix: string;
  /** A score is multiplied by this on its axis. */
  axisFactor: number;
  scoreAxis: string;
  changeAxis: string;
}

interface ShownChanges {
  changes: number[];
  mean: number;
  sd?: number;
  noise?: ChangeNoise;
}

export interface Course extends Row<Growth> {
  /** Set where several scorings stand side by side. */
  scoring?: string;
  unit: Unit;
  standings: Standing[];
  changes?: ShownChanges;
}

export const PASSES: Unit = {
  score: rate,
  change: points,
  sd: (value) => fixed(value, 1),
  suffix: " points",
  axisFactor: 100,
  scoreAxis: "Score (%)",
  changeAxis: "Child minus parent (points)",
};

const SCORES: Unit = {
  score: scoreText,
  change: scoreChange,
  sd: scoreText,
  suffix: "",
  axisFactor: 1,
  scoreAxis: "Score",
  changeAxis: "Child's score minus parent's",
};

const COSTS: Unit = {
  ...SCORES,
  scoreAxis: "Score (lower is better)",
  changeAxis: "Parent's score minus child's",
};

/** A double has about this many digits that rounding leaves alone. */
const MOST_DIGITS = 12;

export function courseOf(row: Row<Growth>, scoring: string | undefined): Course {
  const { scores, oneScore } = row.result;
  if (!scores) return { ...courseOfPasses(row), scoring };
  const unit = {
    ...(scores.lowerIsBetter ? COSTS : SCORES),
    score: scorePrinter(scores.standings),
  };
  if (oneScore) {
    unit.score = (score) => preciseScore(score, oneScore.digits);
    unit.scoreAxis = unit.scoreAxis.replace("Score", () => scoreNameOf({ oneScore }));
  }
  return { ...row, scoring, unit, standings: scores.standings, changes: scores.scoreChanges };
}

/** The run's growth in tasks passed, even if it has scores. */
export function courseOfPasses(row: Row<Growth>): Course {
  const { standings, scoreChanges } = row.result;
  return { ...row, unit: PASSES, standings, changes: scoreChanges && shownChanges(scoreChanges) };
}

function shownChanges({ changes, meanPoints, sdPoints, noise }: ScoreChanges): ShownChanges {
  return { changes, mean: meanPoints, sd: sdPoints, noise: { ...noise, sd: noise.points } };
}

/** Three digits would print a rise from 2.6341 to 2.6348 as none, so a small rise gets more. */
function scorePrinter(standings: readonly Standing[]): (score: number) => string {
  const first = standings[0]?.best ?? 0;
  const last = standings.at(-1)?.best ?? 0;
  const digits = Math.ceil(Math.log10(Math.abs(last / (last - first)))) + 2;
  if (digits > 3 && digits <= MOST_DIGITS) {
    return (score) => String(Number(score.toPrecision(digits)));
  }
  return scoreText;
}

/** The courses that can share an axis: those of one scoring, in one unit. */
export function bySharedAxis(courses: readonly Course[]): Course[][] {
  return [...groupBy(courses, ({ scoring, unit }) => `${unit.scoreAxis} ${scoring}`).values()];
}
