import { MOST_SERIES } from "../../report/figures/levels.js";
import { onOneScale } from "../../report/figures/one-scale.js";
import {
  RUN,
  type Line,
  type LinesPlot,
  type Panel,
  type PanelNote,
  type Plot,
} from "../../report/figures/plot.js";
import { inPercent, placeOf, sizes } from "../../report/panel-parts.js";
import type { Row } from "../../report/row-labels.js";
import { ATTEMPTS_AXIS } from "../shared/attempts-axis.view.js";
import type { SelectionEstimate } from "./compute.js";

type Runs = readonly Row<SelectionEstimate>[];

/** With more runs than this, each gets a row for its final score instead of a plot of its climb. */
const MOST_CLIMBS = 9;

export function climbPanel(runs: Runs): Panel {
  const showsClimbs = runs.length <= MOST_CLIMBS;
  const subject = showsClimbs ? "best score so far" : "final best score";
  return {
    name: "climb",
    figure: "figure-4",
    title: "Best score",
    caption:
      `The ${subject} as logged, against what selection alone would give: the median and the ` +
      `5-95% band of simulated runs whose edits have no mean gain (${simulationCounts(runs)}).`,
    notes: [...noiseOnlyNotes(runs, showsClimbs), ...mismatchNotes(runs)],
    plots: showsClimbs ? onOneScale(runs.map(climbPlot)) : [finalScoresPlot(runs)],
  };
}

function climbPlot({ label, result }: Row<SelectionEstimate>): Plot {
  return {
    kind: "lines",
    heading: label,
    factor: RUN,
    x: ATTEMPTS_AXIS,
    y: { title: "Best score (%)" },
    bandName: "5-95% band",
    lines: [loggedLine(result), simulatedLine(result)],
    whisker: noiselessEnd(result),
  };
}

function finalScoresPlot(runs: Runs): Plot {
  return {
    kind: "rows",
    axis: { title: "Best score (%)", fitted: true },
    bandName: "5-95% band",
    centreName: "Simulated median",
    marks: runs.map((row) => {
      const { median, band } = row.result.byNoise[0]!;
      const estimate = 100 * row.result.best;
      return {
        ...placeOf(row),
        series: "Logged",
        estimate,
        band: inPercent(band),
        centre: 100 * median,
      };
    }),
  };
}

/** The noise then leaves no variation for true gains, so no simulated agent is better than the first. */
function isAllNoise({ parameters: { noisePoints, sdPoints } }: SelectionEstimate): boolean {
  return sdPoints > 0 && noisePoints >= sdPoints;
}

/** A band of noise alone is one extreme, so the other is drawn too: where runs end if all change is real. */
function noiselessEnd(result: SelectionEstimate): LinesPlot["whisker"] {
  const noiseless = result.byNoise.find(({ noisePoints }) => noisePoints === 0);
  if (!noiseless || !isAllNoise(result)) return undefined;
  const range = inPercent(noiseless.band)!;
  return { name: "Final band with no noise", x: result.parameters.attempts, range };
}

function noiseOnlyNotes(runs: Runs, showsClimbs: boolean): PanelNote[] {
  const names = runs.filter(({ result }) => isAllNoise(result)).map(({ label }) => label);
  if (names.length === 0) return [];
  const otherExtreme = showsClimbs
    ? " The upright line at its end is the final band if none of the change were noise."
    : "";
  const after =
    ", the noise assumed is at least the SD of the children's changes, so the simulation takes " +
    `every change for noise: no agent truly improves, and the band is only the luckiest score so far.${otherExtreme}`;
  return [{ before: "For ", names, after }];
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
      "the logged one, by the mean gain assumed for a working child. A gain whose share is near " +
      "0 or 100% fits the log badly.",
    notes: mismatchNotes(runs),
    plots: [
      {
        kind: "lines",
        x: { title: "Assumed mean gain (points)" },
        y: { title: "No higher than logged (%)", domain: [0, 100] },
        seriesFactor: RUN,
        lines: runs.map((row) => sweepLine(row, runs.length <= MOST_SERIES)),
      },
    ],
  };
}

function sweepLine({ label, result }: Row<SelectionEstimate>, hasDots: boolean): Line {
  const byGain = result.sweep.toSorted((a, b) => a.gain - b.gain);
  return {
    series: label,
    dots: hasDots ? "all" : undefined,
    points: byGain.map(({ gain, atMost }) => [gain, 100 * atMost]),
  };
}

function mismatchNotes(runs: Runs): PanelNote[] {
  const names = runs.filter(({ result }) => result.mismatch).map(({ label }) => label);
  if (names.length === 0) return [];
  return [
    { before: "The simulation doesn't describe ", names, after: ", so draw no conclusion there." },
  ];
}

function simulationCounts(runs: Runs): string {
  return sizes(runs.map(({ result }) => result.parameters.simulations));
}
