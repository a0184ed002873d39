import { defineAnalysis } from "../analysis.js";
import { computeStreams } from "./compute.js";
import { streamsRequest } from "./request.js";
import { streamsPresenter } from "./view.js";

export const streams = defineAnalysis({
  kind: "streams",
  request: streamsRequest,
  needs: ["episodes"],
  compute: computeStreams,
  resampled: {},
  presenter: streamsPresenter,
});
