// Whether runs measure the same thing. A mean of seconds and of accuracies answers no question.
import { distinct } from "../model/collections.js";
import { listOf, quote } from "../model/text.js";
import type { Grader } from "./grader.js";

/** Undefined where nothing in the runs' own headers stands against pooling them. */
export function whyUnlike(graders: readonly Grader[]): string | undefined {
  const statesMeasure = ({ run }: Grader): boolean =>
    run.metric !== undefined || run.lowerIsBetter !== undefined;
  if (!graders.some(statesMeasure)) return undefined;
  const measures = distinct(graders.map(measureOf));
  if (measures.length < 2) return undefined;
  return `The runs measure different things (${listOf(measures, 4)}), so they are not pooled.`;
}

function measureOf({ run, direction }: Grader): string {
  const name = run.metric === undefined ? "scores on tasks" : quote(run.metric);
  return direction === -1 ? `${name} minimized` : name;
}
