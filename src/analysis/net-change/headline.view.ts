// The figures that stand for an estimate: its scores where it has them, and otherwise its points.
import { interval, points, scoreChange } from "../../report/number-text.js";
import { BIASES } from "./biases.js";
import type { NetChangeEstimate, ScoresEstimate } from "./change-estimate.js";

export interface Headline extends ScoresEstimate {
  print: (value: number) => string;
  /** Follows a printed value. */
  unit: string;
}

export function headlineOf(estimate: NetChangeEstimate): Headline {
  if (estimate.scores) return { ...estimate.scores, print: scoreChange, unit: " in score" };
  return { ...estimate, mean: estimate.meanPoints!, print: points, unit: " points" };
}

/** "+1.0 points [-1.3, +3.3]". */
export function meanText(figures: Pick<Headline, "mean" | "interval" | "print" | "unit">): string {
  const mean = `${figures.print(figures.mean)}${figures.unit}`;
  return figures.interval ? `${mean} ${interval(figures.interval, figures.print)}` : mean;
}

/** What to put beside figures that can't be taken as they stand. */
export function markOf({ biases = [], interpretation }: NetChangeEstimate): string | undefined {
  if (biases.some((bias) => !BIASES[bias].mild)) return "biased";
  return interpretation === "descriptive" ? interpretation : undefined;
}
