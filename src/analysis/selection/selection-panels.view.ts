import { listOf } from "../../model/text.js";
import type { Line, Panel, Plot } from "../../report/figures/plot.js";
import { inPercent, sizes } from "../../report/panel-parts.js";
import type { Row } from "../../report/row-labels.js";
import { ATTEMPTS_AXIS } from "../shared/attempts-axis.view.js";
import type { SelectionEstimate } from "./compute.js";

type Runs = readonly Row<SelectionEstimate>[];

export function climbPanel(runs: Runs): Panel {
  return {
    name: "climb",
    figure: "figure-4",
    title: "Best score",
    caption:
      "The best score so far, against the median and the 5-95% band of simulated runs whose " +
      `edits have no mean gain (${simulationCounts(runs)}).${mismatchNote(runs)}`,
    plots: runs.map(climbPlot),
  };
}

function climbPlot({ label, result }: Row<SelectionEstimate>): Plot {
  return {
    kind: "lines",
    heading: label,
    x: ATTEMPTS_AXIS,
    y: { title: "Best score (%)" },
    bandName: "5-95% band",
    lines: [loggedLine(result), simulatedLine(result)],
  };
}

function loggedLine(result: SelectionEstimate): Line {
  return {
    series: "Logged",
    step: true,
    points: result.real.map(({ attempts, best }) => [attempts, 100 * best]),
  };
}

/** Every simulated run starts from the first agent's score. */
function simulatedLine({ simulated, parameters: { start } }: SelectionEstimate): Line {
  const steps = [{ attempts: 0, median: start, band: [start, start] as const }, ...simulated];
  return {
    series: "Simulated median",
    step: true,
    points: steps.map(({ attempts, median }) => [attempts, 100 * median]),
    band: steps.map(({ band }) => inPercent(band)!),
  };
}

export function sweepPanel(runs: Runs): Panel {
  return {
    name: "sweep",
    figure: "figure-4",
    title: "Gains that fit the logged best",
    caption:
      `The share of simulated runs (${simulationCounts(runs)} a point) that end no higher than ` +
      "the logged one, by the mean gain assumed for a working child." +
      mismatchNote(runs),
    plots: [
      {
        kind: "lines",
        x: { title: "Assumed mean gain (points)" },
        y: { title: "No higher than logged (%)", domain: [0, 100] },
        lines: runs.map(sweepLine),
      },
    ],
  };
}

function sweepLine({ label, result }: Row<SelectionEstimate>): Line {
  const byGain = result.sweep.toSorted((a, b) => a.gain - b.gain);
  return {
    series: label,
    dots: "all",
    points: byGain.map(({ gain, atMost }) => [gain, 100 * atMost]),
  };
}

function mismatchNote(runs: Runs): string {
  const labels = runs.filter(({ result }) => result.mismatch).map(({ label }) => label);
  if (labels.length === 0) return "";
  return ` The simulation doesn't describe ${listOf(labels)}, so draw no conclusion there.`;
}

function simulationCounts(runs: Runs): string {
  return sizes(runs.map(({ result }) => result.parameters.simulations));
}
