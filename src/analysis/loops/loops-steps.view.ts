import type { MethodSteps } from "../../report/paper/method-step.js";
import { holmStep, selectionStep } from "../shared/method-steps.view.js";
import type { LoopsEntry } from "./compute.js";

export function loopsSteps(entry: LoopsEntry): MethodSteps {
  const { factor, reference, bestOn, margin } = entry;
  const final = bestOn === undefined ? "last kept child" : `best agent on the split ${bestOn}`;
  const comparisons = entry.groups.flatMap(({ result }) => result.comparisons);
  return [
    `A trajectory's gain is the score of its ${final} minus that of its starting parent`,
    selectionStep(entry),
    {
      text: `Each ${factor} was compared with ${reference} by Welch's two-sided test over trajectories, and a verdict also allows for skew`,
      cites: ["welch1947"],
    },
    holmStep(comparisons, "all the comparisons of the analysis"),
    margin !== undefined && {
      text: `Equivalence within ${margin} was judged by two one-sided tests`,
      cites: ["schuirmann1987"],
    },
  ];
}
