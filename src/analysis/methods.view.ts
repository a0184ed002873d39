// What was done to get a plan's results, for a paper's methods.
import { groupBy } from "../model/collections.js";
import type { MethodSteps } from "../report/paper/method-step.js";
import { hypothesesSteps } from "./hypotheses/hypotheses-steps.view.js";
import { analysisOf } from "./kinds.js";
import type { AnalysisEntry, Results } from "./results.js";

/** A paragraph for the hypotheses, and one for each kind of analysis. */
export function methodStepsOf(results: Results): MethodSteps[] {
  const stepsOf = (entry: AnalysisEntry): MethodSteps => {
    const analysis = analysisOf(entry.kind);
    return (
      analysis.methodSteps?.(entry, results) ?? [
        `A further analysis (${analysis.presenter.title.toLowerCase()}) was made as the software's manual describes`,
      ]
    );
  };
  const byKind = groupBy(results.analyses, ({ kind }) => kind);
  return [
    results.hypotheses ? hypothesesSteps(results.hypotheses, results) : [],
    ...[...byKind.values()].map((entries) => entries.flatMap(stepsOf)),
  ];
}
