import type { CoreResults } from "../../engine/core-results.js";
import type { MethodSteps } from "../../report/paper/method-step.js";
import { selectionStep } from "../shared/method-steps.view.js";
import type { NeutralizedEntry } from "./compute.js";

export function neutralizedSteps(entry: NeutralizedEntry, results: CoreResults): MethodSteps {
  return [
    "A working child neutralized a planted rule if it repaired at least half of the failures that the rule caused",
    entry.rules.some(({ removed }) => removed !== undefined) &&
      "For a rule that causes no failures, the data say whether a child removed it",
    selectionStep(entry, results),
    {
      text: "The shares of such children are descriptive, with Clopper–Pearson intervals",
      cites: ["clopper1934"],
    },
  ];
}
