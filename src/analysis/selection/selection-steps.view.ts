import { inWords, type MethodSteps } from "../../report/paper/method-step.js";
import type { SelectionEntry } from "./compute.js";

export function selectionSteps({ runs }: SelectionEntry): MethodSteps {
  const sizes = runs.flatMap(({ result }) => result.parameters?.simulations ?? []);
  if (sizes.length === 0) return ["Selection alone could not be simulated for these data"];
  const simulations = inWords([...new Set(sizes)].map((size) => size.toLocaleString("en")));
  return [
    {
      text: `Each run's best score was set against ${simulations} simulations of selection alone, in which a working child's true score is its parent's plus a normal gain, and its observed score adds normal noise`,
      draws: "simulation",
    },
  ];
}
