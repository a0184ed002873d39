import type { CoreResults } from "../../engine/core-results.js";
import type { MethodSteps } from "../../report/paper/method-step.js";
import { improvementText } from "../../report/paper/method-wording.js";
import { namerOf } from "../../report/paper/table-labels.js";
import { holmStep, selectionStep } from "../shared/method-steps.view.js";
import type { LoopsEntry } from "./compute.js";

export function loopsSteps(entry: LoopsEntry, results: CoreResults): MethodSteps {
  const { factor, reference, bestOn, margin } = entry;
  const name = namerOf(results);
  const final =
    bestOn === undefined ? "last kept child" : `best agent on the split ${name(bestOn)}`;
  const comparisons = entry.groups.flatMap(({ result }) => result.comparisons);
  return [
    `A trajectory's gain is ${improvementText(`the score of its ${final}`, "the score of its starting parent", results)}`,
    selectionStep(entry, results),
    {
      text: `Each ${name(factor)} was compared with ${name(reference)} by Welch's two-sided test over trajectories, and a verdict also allows for skew`,
      cites: ["welch1947"],
    },
    holmStep(comparisons, "all the comparisons of the analysis"),
    margin !== undefined && {
      text: `Equivalence within ${margin} was judged by two one-sided tests`,
      cites: ["schuirmann1987"],
    },
  ];
}
