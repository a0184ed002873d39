import type { MethodSteps } from "../../report/paper/method-step.js";

export function sensitivitySteps(): MethodSteps {
  return [
    "The pooled test of directedness was repeated under each other choice that the logs support, and, where there are several, without each run and each of the main parents in turn",
  ];
}
