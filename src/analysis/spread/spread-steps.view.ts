import type { CoreResults } from "../../engine/core-results.js";
import type { MethodSteps } from "../../report/paper/method-step.js";
import {
  estimatesIn,
  holmStep,
  meanIntervalStep,
  selectionStep,
} from "../shared/method-steps.view.js";
import { allLackTargets } from "../shared/no-targets.view.js";
import type { SpreadEntry } from "./compute.js";

export function spreadSteps(entry: SpreadEntry, results: CoreResults): MethodSteps {
  if (allLackTargets(results)) return [];
  const { options } = results;
  const estimates = estimatesIn(entry);
  if (estimates.length === 0) return ["Spread could not be estimated from these data"];
  return [
    {
      text: "Spread is the rate of repair among the other failures of the target's category, minus that among the failures of other categories, averaged over revisions",
      cites: ["he2026"],
    },
    selectionStep(entry, results),
    {
      text: "The one-sided test holds each child's outcomes fixed and redraws its target",
      draws: "randomization",
    },
    meanIntervalStep("The interval", "revisions", options),
    estimates.some(({ scores }) => scores) &&
      "For graded scores, changes of score take the place of repairs",
    holmStep(estimates, "the runs or groups that stand side by side"),
  ];
}
