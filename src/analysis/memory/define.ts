import { defineAnalysis } from "../analysis.js";
import { computeMemory } from "./compute.js";
import { memoryRequest } from "./request.js";
import { memoryPresenter } from "./view.js";

export const memory = defineAnalysis({
  kind: "memory",
  request: memoryRequest,
  needs: ["memories"],
  compute: computeMemory,
  resampled: {},
  presenter: memoryPresenter,
});
