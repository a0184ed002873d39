import type { MethodSteps } from "../../report/paper/method-step.js";

export function assignmentSteps(): MethodSteps {
  return ["The targets that were used were compared with those of the plan's seeded draw"];
}
