import type { Measure } from "../../engine/measures.js";
import { distinct } from "../../model/collections.js";
import { isScoreMeasure } from "../../model/score-measures.js";
import { fixed, points, scoreChange, scoreText } from "../../report/number-text.js";
import { thresholdObstacle } from "./threshold-obstacle.js";

type Print = (value: number) => string;

const SCORE_UNIT = "score units";

export const SCORE_NOTE = "Scores are in their own unit, and are negated where lower is better.";

/** "net change on test", "repair of rule on test". */
export function measureName(measure: Measure): string {
  const name = nameWithoutSplit(measure);
  return measure.split === undefined ? name : `${name} on ${measure.split}`;
}

/** A net change is in points. Every other count of passes is a share, in per cent. */
export function unitOf(measure: Measure): string {
  if (isScoreMeasure(measure)) return SCORE_UNIT;
  return measure.measure === "net-change" ? "points" : "%";
}

/** The unit of a difference between two values of the measure. */
export function differenceUnitOf(measure: Measure): string {
  return isScoreMeasure(measure) ? SCORE_UNIT : "points";
}

export function valuePrinter(measure: Measure): Print {
  if (measure.measure === "score") return scoreText;
  if (isScoreMeasure(measure) || measure.measure === "net-change")
    return differencePrinter(measure);
  return (share) => fixed(share, 1);
}

export function differencePrinter(measure: Measure): Print {
  return isScoreMeasure(measure) ? scoreChange : points;
}

/** For a count of passes that was asked of graded scores. */
export function gradedCaution(gradedMeasures: readonly string[]): string {
  const { because, remedy } = thresholdObstacle(gradedMeasures.join(" or "));
  return `${because} ${remedy}`;
}

/** The same caution to end a caption with, or nothing where no result needs it. */
export function gradedCaption(results: readonly { gradedMeasure?: string }[]): string {
  const gradedMeasures = distinct(results.map(({ gradedMeasure }) => gradedMeasure));
  return gradedMeasures.length > 0 ? ` ${gradedCaution(gradedMeasures)}` : "";
}

function nameWithoutSplit({ measure, cause }: Measure): string {
  const causes = cause === undefined ? "the target's cause" : [cause].flat().join(" or ");
  if (measure === "cause-repair") return `repair of ${causes}`;
  if (measure === "cause-score-change") return `score change on ${causes}`;
  if (measure === "neutralized") return `neutralizing ${causes}`;
  return measure.replaceAll("-", " ");
}
