import { defineAnalysis } from "../analysis.js";
import { computeAssignment } from "./compute.js";
import { assignmentRequest } from "./request.js";
import { assignmentSteps } from "./assignment-steps.view.js";
import { assignmentPresenter } from "./view.js";

export const assignment = defineAnalysis({
  kind: "assignment",
  request: assignmentRequest,
  needs: ["verdicts"],
  compute: computeAssignment,
  resampled: {},
  presenter: assignmentPresenter,
  methodSteps: assignmentSteps,
});
