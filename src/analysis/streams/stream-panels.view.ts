import { groupBy } from "../../model/collections.js";
import { MOST_SERIES } from "../../report/figures/levels.js";
import { onOneScale } from "../../report/figures/one-scale.js";
import type { Axis, Panel, Plot } from "../../report/figures/plot.js";
import { sizes } from "../../report/panel-parts.js";
import { shownCells, signNote } from "./cell-rows.view.js";
import type { StreamCell } from "./cell-summary.js";
import type { Streams } from "./compute.js";
import type { LearningCurve } from "./curves.js";
import type { CellKey } from "./stream-cells.js";

const POSITION_AXIS: Axis = { title: "Position in the stream (tasks)", whole: true };

export function streamPanels(streams: Streams): (Panel | undefined)[] {
  return [
    runScoresPanel(streams),
    orderEffectsPanel(streams),
    learningCurvesPanel(streams),
    curriculumPanel(streams),
    chainSurvivalPanel(streams),
  ];
}

function runScoresPanel(streams: Streams): Panel | undefined {
  const cells = shownCells(streams);
  if (cells.length === 0) return undefined;
  const runs = sizes(cells.map((cell) => cell.runs));
  return {
    name: "run-scores",
    figure: "run-scores",
    title: "Runs",
    caption: `Each dot is one run's score (${runs}), and the large mark beneath is their mean. No interval is drawn.`,
    plots: plotEachGroup(cells, runScoresPlot),
  };
}

/** Orders get the colours if there are enough, and otherwise rows of their own. */
function runScoresPlot(cells: readonly StreamCell[]): Plot {
  const orders = new Set(cells.map(({ order }) => order)).size;
  const isColoured = orders > 1 && orders <= MOST_SERIES;
  return {
    kind: "rows",
    axis: { title: "Score (points)", fitted: true },
    seriesFactor: "order",
    eachName: "One run",
    estimateName: "Mean",
    marks: cells.map((cell) => ({
      label: isColoured ? [cell.system] : nameAmong(cells, cell),
      factors: isColoured ? ["system"] : factorsAmong(cells),
      series: isColoured ? cell.order : undefined,
      each: cell.scores,
      estimate: cell.mean,
    })),
  };
}

function orderEffectsPanel(streams: Streams): Panel | undefined {
  const { orderEffects, defaultOrder } = streams;
  const effects = orderEffects.filter(({ confounded }) => !confounded);
  if (effects.length === 0) return undefined;
  const runs = sizes(effects.flatMap((effect) => effect.runs));
  const kind = effects.some((effect) => effect.cautiousInterval) ? "a 95% t" : "Welch's 95%";
  // Graded scores may have another scale in each group.
  const scale = streams.graded ? (plots: Plot[]) => plots : onOneScale;
  return {
    name: "order-effects",
    figure: "order-effects",
    title: "Order effects",
    caption:
      `Each order's mean minus that in the order ${defaultOrder}, with ${kind} interval ` +
      `over runs (${runs} a side). The intervals don't allow for the number of tests.${signNote(streams)}`,
    plots: scale(
      plotEachGroup(effects, (groupEffects) => ({
        kind: "rows",
        axis: { title: "Change with the order (points)", fitted: false },
        seriesFactor: "order",
        marks: groupEffects.map(
          ({ system, order, difference, cautiousInterval, welchInterval }) => ({
            label: [system],
            factors: ["system"],
            series: order,
            estimate: difference,
            interval: cautiousInterval ?? welchInterval,
          }),
        ),
      })),
    ),
  };
}

function learningCurvesPanel(streams: Streams): Panel | undefined {
  const curves = shownCurves(streams);
  if (curves.length === 0) return undefined;
  const namesEachLine = !isCrowded(curves);
  return {
    name: "learning-curves",
    figure: "learning-curves",
    title: "Cumulative success",
    caption: curvesCaption(curves, streams.curves),
    plots: plotEachGroup(curves, (groupCurves) => ({
      kind: "lines",
      x: POSITION_AXIS,
      y: { title: "Mean so far (points)" },
      seriesFactor: namesEachLine ? factorsAmong(groupCurves).join(", ") : undefined,
      lines: groupCurves.map((curve) => ({
        series: namesEachLine ? nameAmong(groupCurves, curve).join(", ") : roleOf(curve),
        points: curve.cumulative.map((mean, index) => [index + 1, mean]),
      })),
    })),
  };
}

/** Where there are too many curves, a system that was run in the default order shows only that. */
function shownCurves({ curves, defaultOrder }: Streams): LearningCurve[] {
  if (!isCrowded(curves)) return curves;
  const inDefaultOrder = curves.filter(({ order }) => order === defaultOrder);
  const systemsWithDefault = new Set(inDefaultOrder.map(({ system }) => system));
  return curves.filter(
    ({ system, order }) => order === defaultOrder || !systemsWithDefault.has(system),
  );
}

function curvesCaption(
  shown: readonly LearningCurve[],
  allCurves: readonly LearningCurve[],
): string {
  const runs = sizes(shown.map((curve) => curve.runs));
  const sentences = [
    `The mean of the tasks so far, over the runs that have them all (${runs}), a line a system.`,
  ];
  if (shown.length < allCurves.length) {
    sentences.push("Other orders than the default are left out.");
  }
  if (hasSeveralOrders(shown)) {
    sentences.push("Lines in different orders meet different tasks, so only their ends compare.");
  }
  if (isCrowded(shown)) {
    sentences.push("There are too many lines to name, so colour only marks baselines.");
  }
  sentences.push("No interval is drawn.");
  return sentences.join(" ");
}

function roleOf({ isBaseline }: LearningCurve): string {
  return isBaseline ? "Baseline" : "Other systems";
}

function curriculumPanel({ curricula }: Streams): Panel | undefined {
  if (curricula.length === 0) return undefined;
  const windows = sizes(curricula.map(({ window }) => window));
  return {
    name: "curriculum",
    figure: "curriculum",
    title: "Implicit curriculum",
    caption:
      `Each baseline's trailing mean (${windows} tasks). It learns nothing, so any real trend ` +
      `lies in the tasks.${crowdingNote(curricula)} No interval is drawn.`,
    plots: plotEachGroup(curricula, (groupCurricula) => ({
      kind: "lines",
      x: POSITION_AXIS,
      y: { title: "Trailing mean (points)" },
      seriesFactor: factorsAmong(groupCurricula).join(", "),
      lines: groupCurricula.map((curriculum) => ({
        series: nameAmong(groupCurricula, curriculum).join(", "),
        points: curriculum.trailing.map((mean, index) => [index + curriculum.window, mean]),
      })),
    })),
  };
}

function chainSurvivalPanel({ chains: summaries }: Streams): Panel | undefined {
  if (summaries.length === 0) return undefined;
  const chains = sizes(summaries.map((summary) => summary.chains));
  return {
    name: "chain-survival",
    figure: "chain-survival",
    title: "Survival along chains",
    caption:
      "Of the chains that are long enough, the share with every step so far passed " +
      `(${chains} chains at the start).${crowdingNote(summaries)} No interval is drawn.`,
    plots: plotEachGroup(summaries, (groupSummaries) => ({
      kind: "lines",
      x: { title: "Step of the chain (count)", whole: true },
      y: { title: "All passed so far (%)", domain: [0, 100] },
      seriesFactor: factorsAmong(groupSummaries).join(", "),
      lines: groupSummaries.map((summary) => ({
        series: nameAmong(groupSummaries, summary).join(", "),
        points: summary.survival.map((share, index) => [index + 1, 100 * share]),
        dots: "all",
      })),
    })),
  };
}

/** Each group gets a plot of its own, since their scores may be on different scales. */
function plotEachGroup<Result extends CellKey>(
  results: readonly Result[],
  plotOf: (groupResults: Result[]) => Plot,
): Plot[] {
  const byGroup = groupBy(results, ({ group }) => group);
  return [...byGroup].map(([heading, groupResults]) => ({
    ...plotOf(groupResults),
    heading,
    factor: "group",
  }));
}

/** The system, and its order too where the plot holds several orders. */
function nameAmong(plotted: readonly CellKey[], { system, order }: CellKey): string[] {
  return hasSeveralOrders(plotted) ? [system, order] : [system];
}

function factorsAmong(plotted: readonly CellKey[]): string[] {
  return hasSeveralOrders(plotted) ? ["system", "order"] : ["system"];
}

function hasSeveralOrders(results: readonly CellKey[]): boolean {
  return new Set(results.map(({ order }) => order)).size > 1;
}

function isCrowded(results: readonly CellKey[]): boolean {
  const byGroup = groupBy(results, ({ group }) => group);
  return [...byGroup.values()].some((groupResults) => groupResults.length > MOST_SERIES);
}

function crowdingNote(results: readonly CellKey[]): string {
  return isCrowded(results) ? " There are too many lines to name." : "";
}
