import type { MethodSteps } from "../../report/paper/method-step.js";

export function growthSteps(): MethodSteps {
  return [
    "Each run's growth is described, without a test, by its children's changes of score, the share of working children in each half of its attempts, and its best and mean scores over time",
  ];
}
