import { presentationOf } from "../../src/analysis/presentation.view.js";
import type { Results } from "../../src/index.js";
import { renderTerminal } from "../../src/report/render/terminal.js";
import { resultsSummary } from "../../src/report/sections/results-summary.js";

/** What the terminal shows of these results with `--details`, on one line. */
export const shownFor = (results: Results) =>
  renderTerminal(resultsSummary(presentationOf(results), { details: true }), {
    width: 100,
    bold: String,
  }).replace(/\s+/g, " ");
