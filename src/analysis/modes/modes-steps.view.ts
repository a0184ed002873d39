import type { CoreResults } from "../../engine/core-results.js";
import type { MethodSteps } from "../../report/paper/method-step.js";
import { namesText } from "../../report/paper/method-wording.js";
import { holmStep, selectionStep } from "../shared/method-steps.view.js";
import { haveOneScore } from "../shared/no-targets.view.js";
import type { ModesEntry } from "./compute.js";

export function modesSteps(entry: ModesEntry, results: CoreResults): MethodSteps {
  if (haveOneScore(results)) return [];
  const all = [...entry.pooled, ...entry.runs.flatMap(({ result }) => result)];
  const tested = all.filter(({ reason }) => reason === undefined);
  if (tested.length === 0) return ["No failure mode could be tested on these data"];
  const modes = [...new Set(tested.flatMap(({ mode }) => mode ?? []))];
  return [
    `For a failure mode (${namesText(modes, results)}), an attempt succeeded if its child worked and showed the mode on a smaller share of its tasks than its parent did`,
    selectionStep(entry, results),
    "Attempts that named the mode as their goal were compared with the others by an exact test that permutes the goal within strata, and a positive verdict also needed the test that permutes it among siblings",
    holmStep(tested, "the tests that stand side by side"),
  ];
}
