import { groupBy } from "../../model/collections.js";
import { MOST_SERIES } from "../../report/figures/levels.js";
import {
  RUN,
  type Line,
  type Mark,
  type Panel,
  type Plot,
  type Range,
} from "../../report/figures/plot.js";
import { placeOf, sizes } from "../../report/panel-parts.js";
import type { Row } from "../../report/row-labels.js";
import type { GainEstimate } from "./gain-result.js";
import { haveTasks, unitOf } from "./gain-text.view.js";

type Runs = readonly Row<GainEstimate>[];

const ONE_SCORE_CAPTION =
  "The best agent's lead over the seed as logged, which any noise inflates. Where the noise is known, " +
  "beneath it is the lead to expect if both were scored again, with its 95% interval.";

export function gainPanel(allRuns: Runs): Panel | undefined {
  const runs = allRuns.filter(({ result }) => result.best !== result.seed);
  if (runs.length === 0) return undefined;
  const tasks = runs.flatMap(({ result }) => (result.oneScore ? [] : result.tasks));
  const byUnit = groupBy(runs, unitName);
  return {
    name: "gain",
    figure: "gain",
    title: "Gain of the best over the seed",
    caption: !haveTasks(runs)
      ? ONE_SCORE_CAPTION
      : `The best agent's lead over the seed as logged (${sizes(tasks)} tasks), which luck inflates. Where ` +
        "the log allows, beneath it are the lead that a model expects on fresh tasks and that " +
        "measured on held-out tasks, with 95% intervals.",
    plots: [...byUnit].map(([unit, alike]) => ({
      kind: "rows",
      axis: { title: `Gain (${unit})` },
      seriesFactor: "gain",
      marks: alike.flatMap(gainMarks),
    })),
  };
}

function unitName({ metric, result }: Row<GainEstimate>): string {
  return metric === undefined || result.passFail ? unitOf(result).name : metric;
}

function gainMarks(row: Row<GainEstimate>): Mark[] {
  const { result } = row;
  const { factor } = unitOf(result);
  const markOf = (series: string, estimate: number, interval?: Range): Mark => ({
    ...placeOf(row),
    series,
    estimate: factor * estimate,
    interval: interval && [factor * interval[0], factor * interval[1]],
  });
  const { observed, estimate, interval, interpretation, heldOut } = result;
  const marks = [markOf("Logged", observed)];
  if (interpretation === "test") marks.push(markOf("Expected", estimate!, interval));
  if (heldOut) marks.push(markOf("Held out", heldOut.difference, heldOut.interval));
  return marks;
}

export function costPanel(allRuns: Runs): Panel | undefined {
  const runs = allRuns.filter(
    ({ result }) => result.agents.filter(({ spent }) => spent !== undefined).length > 1,
  );
  if (runs.length === 0) return undefined;
  const byAxes = groupBy(runs, (row) => `${unitName(row)} ${row.result.cost!.unit}`);
  return {
    name: "cost",
    figure: "gain-by-cost",
    title: "Logged gain against cost",
    caption:
      "A line follows a run's highest logged lead over the seed so far, against what the run had " +
      "cost. Luck alone makes it rise. Where the runs are few, each fully scored agent is a dot.",
    plots: [...byAxes.values()].map(costPlot),
  };
}

function costPlot(runs: Runs): Plot {
  const { result } = runs[0]!;
  return {
    kind: "lines",
    x: { title: `Cost (${result.cost!.unit})` },
    y: { title: `Logged gain (${unitName(runs[0]!)})` },
    seriesFactor: RUN,
    lines: runs.flatMap(costLines).filter(({ dots }) => !dots || runs.length <= MOST_SERIES),
  };
}

function costLines({ parts: [series], result }: Row<GainEstimate>): Line[] {
  const { factor } = unitOf(result);
  const points = result.agents
    .flatMap(({ spent, observed }) =>
      spent === undefined ? [] : [[spent, factor * observed] as const],
    )
    .sort((a, b) => a[0] - b[0]);
  const leads: Line["points"] = [];
  for (const point of points) {
    if (point[1] > (leads.at(-1)?.[1] ?? -Infinity)) leads.push(point);
  }
  leads.push([result.cost!.total, leads.at(-1)![1]]);
  return [
    { series, points: leads, step: true },
    { series, points, dots: "only" },
  ];
}
