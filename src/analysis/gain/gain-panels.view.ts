import { groupBy } from "../../model/collections.js";
import type { Line, Mark, Panel, Plot, Range } from "../../report/figures/plot.js";
import { sizes } from "../../report/panel-parts.js";
import type { Row } from "../../report/row-labels.js";
import type { GainEstimate } from "./gain-result.js";
import { unitOf } from "./gain-text.view.js";

type Runs = readonly Row<GainEstimate>[];

export function gainPanel(allRuns: Runs): Panel | undefined {
  const runs = allRuns.filter(({ result }) => result.best !== result.seed);
  if (runs.length === 0) return undefined;
  const tasks = sizes(runs.map(({ result }) => result.tasks));
  const byUnit = groupBy(runs, ({ result }) => unitOf(result));
  return {
    name: "gain",
    figure: "gain",
    title: "Gain of the best over the seed",
    caption:
      `The best agent's lead over the seed as logged (${tasks} tasks), and with 95% intervals, ` +
      "where the log gives them, the lead that a model expects on fresh tasks and that on held-out tasks.",
    plots: [...byUnit].map(([unit, alike]) => ({
      kind: "rows",
      axis: { title: `Gain (${unit.name})` },
      marks: alike.flatMap(gainMarks),
    })),
  };
}

function gainMarks({ parts: label, result }: Row<GainEstimate>): Mark[] {
  const { factor } = unitOf(result);
  const markOf = (series: string, estimate: number, interval?: Range): Mark => ({
    label,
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
  const byAxes = groupBy(runs, ({ result }) => `${result.passFail} ${result.cost!.unit}`);
  return {
    name: "cost",
    figure: "gain-by-cost",
    title: "Logged gain against cost",
    caption:
      "Each fully scored agent's logged lead over the seed, at what the run had cost when it was " +
      "found. A line follows the highest lead so far to the end of the run. Luck alone makes it rise.",
    plots: [...byAxes.values()].map(costPlot),
  };
}

function costPlot(runs: Runs): Plot {
  const { result } = runs[0]!;
  return {
    kind: "lines",
    x: { title: `Cost (${result.cost!.unit})` },
    y: { title: `Logged gain (${unitOf(result).name})` },
    lines: runs.flatMap(costLines),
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
