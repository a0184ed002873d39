import type { CoreResults } from "../../engine/core-results.js";
import type { MethodSteps } from "../../report/paper/method-step.js";
import { holmStep, selectionStep } from "../shared/method-steps.view.js";
import type { StreamsEntry } from "./compute.js";

export function streamsSteps(entry: StreamsEntry, results: CoreResults): MethodSteps {
  const { options } = results;
  const overRuns = [...entry.comparisons, ...entry.orderEffects];
  const hasChains = entry.chains.length > 0;
  return [
    `A run's score on a stream is its mean over its group's whole task list, and we give the ${entry.sd} standard deviation over runs`,
    selectionStep(entry, results),
    overRuns.some(({ p }) => p !== undefined) && {
      text: "Systems and task orders were compared by Welch's statistic over runs, on the degrees of freedom of the side with fewer runs",
      cites: ["welch1947"],
    },
    entry.curricula.length > 0 && {
      text: "A trend in the baseline's scores along the stream was tested by permuting positions",
      draws: "randomization",
    },
    entry.chainComparisons.length > 0 &&
      "Systems were compared on chains of tasks with allowance for the variance of both chains and runs",
    hasChains &&
      options.bootstrap !== "none" && {
        text: "Intervals for chains resample whole chains",
        draws: "bootstrap",
      },
    holmStep([...overRuns, ...entry.chainComparisons], "all the tests of the analysis"),
  ];
}
