// The one place where the kinds of analysis are handed to the report.
import { namerOf } from "../report/paper/table-labels.js";
import type { Presentation, Presenters } from "../report/presentation.js";
import { hypothesesView } from "./hypotheses/view.js";
import { ANALYSES } from "./index.js";
import { methodStepsOf } from "./methods.view.js";
import type { Results } from "./results.js";
import { overviewOf } from "./shared/overview.view.js";

export function presentationOf(results: Results): Presentation {
  const presenters: Presenters = new Map(ANALYSES.map(({ kind, presenter }) => [kind, presenter]));
  return {
    results,
    presenters,
    methodSteps: () => methodStepsOf(results),
    overview: overviewOf(results, presenters),
    hypotheses:
      results.hypotheses && hypothesesView(results.hypotheses, results.options, namerOf(results)),
  };
}
