import type { Mark, Panel, Plot, Range } from "../../report/figures/plot.js";
import { inPercent, sizes } from "../../report/panel-parts.js";
import type { Row } from "../../report/row-labels.js";
import { ATTEMPTS_AXIS } from "../shared/attempts-axis.view.js";
import type { Growth } from "./compute.js";
import { noiseText } from "./noise-text.view.js";

type Runs = readonly Row<Growth>[];

const HALVES = ["Earlier half", "Later half"];

export function changesPanel(runs: Runs): Panel | undefined {
  const marks = runs.flatMap((run) => changesMark(run) ?? []);
  if (marks.length === 0) return undefined;
  const children = sizes(marks.map(({ each }) => each!.length));
  return {
    name: "changes",
    figure: "figure-3",
    title: "Score change of each working child",
    caption:
      `Each working child's score minus its parent's (${children}), with the mean below. ` +
      `The band is twice ${noiseText(runs)}.`,
    plots: [
      {
        kind: "rows",
        axis: { title: "Child minus parent (points)" },
        marks,
        bandName: "±2 SD of the noise",
      },
    ],
  };
}

/** A run needs two working children to be drawn. */
function changesMark({ parts, result: { scoreChanges } }: Row<Growth>): Mark | undefined {
  if (scoreChanges?.sdPoints === undefined) return undefined;
  const { changes, meanPoints, noise } = scoreChanges;
  return {
    label: parts,
    each: changes,
    estimate: meanPoints,
    band: [-2 * noise.points, 2 * noise.points],
  };
}

export function viabilityPanel(runs: Runs): Panel | undefined {
  const halves = runs.flatMap(({ result }) => result.viability);
  if (halves.length === 0) return undefined;
  const attempts = sizes(halves.map((half) => half.attempts));
  const marks = runs.flatMap(viabilityMarks);
  return {
    name: "viability",
    figure: "figure-3",
    title: "Viability",
    caption:
      `Viable children over attempts in each half of a run (${attempts}), ` +
      "with 95% Clopper-Pearson intervals.",
    plots: [{ kind: "rows", axis: { title: "Viable (%)", domain: [0, 100] }, marks }],
  };
}

function viabilityMarks({ parts, result }: Row<Growth>): Mark[] {
  return result.viability.map(({ rate, interval, viable, attempts }, half) => ({
    label: parts,
    series: HALVES[half],
    estimate: 100 * rate,
    interval: inPercent(interval),
    note: `${viable}/${attempts}`,
  }));
}

export function standingsPanel(allRuns: Runs): Panel | undefined {
  const runs = allRuns.filter(({ result }) => result.standings.length > 1);
  if (runs.length === 0) return undefined;
  const attempts = sizes(runs.map(({ result }) => result.standings.at(-1)!.attempts));
  const domain = scoreDomain(runs);
  return {
    name: "scores",
    figure: "scores-over-time",
    title: "Score over time",
    caption:
      "The best and the mean observed score among the first agent and the working children so " +
      `far, a line a run (${attempts} attempts).`,
    plots: [standingsPlot(runs, "best", domain), standingsPlot(runs, "mean", domain)],
  };
}

/** One range for both plots, so that they can be compared. */
function scoreDomain(runs: Runs): Range {
  const scores = runs.flatMap(({ result }) =>
    result.standings.flatMap(({ best, mean }) => [100 * best, 100 * mean]),
  );
  // A long run has too many scores to pass them all as arguments.
  const lowest = scores.reduce((least, score) => Math.min(least, score));
  const highest = scores.reduce((most, score) => Math.max(most, score));
  return [Math.floor(lowest) - 1, Math.ceil(highest) + 1];
}

function standingsPlot(runs: Runs, score: "best" | "mean", domain: Range): Plot {
  return {
    kind: "lines",
    heading: score,
    x: ATTEMPTS_AXIS,
    y: { title: "Score (%)", domain },
    lines: runs.map(({ label, result }) => ({
      series: label,
      step: true,
      points: result.standings.map((standing) => [standing.attempts, 100 * standing[score]]),
    })),
  };
}
