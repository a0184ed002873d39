import type { Axis } from "../../report/figures/plot.js";

/** The time axis of charts that follow an archive as it grows. */
export const ATTEMPTS_AXIS: Axis = { title: "Attempts so far (count)", whole: true };
