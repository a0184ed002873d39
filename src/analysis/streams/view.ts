import type { Presenter } from "../../report/view.js";
import type { CellKey } from "./stream-cells.js";
import type { LearningCurve } from "./curves.js";
import type { Streams } from "./compute.js";
import { groupBy } from "../../model/collections.js";
import { count, listOf } from "../../model/text.js";
import type { StreamsEntry } from "./compute.js";
import type { Axis, Line, Mark, Panel, Plot } from "../../report/figures/plot.js";
import { fixed, points } from "../../report/number-text.js";
import { sizes } from "../../report/panel-parts.js";
import type { View } from "../../report/view.js";
import { labelOf, namer } from "./cell-keys.view.js";
import { MEASURE_NAMES, shownCells, streamTables } from "./stream-tables.view.js";

export function streamsView(entry: StreamsEntry): View {
  const [main, rest] = streamTables(entry);
  return {
    answer: answerOf(entry),
    tables: [...main, ...rest],
    headlines: main.length,
    panels: panelsOf(entry),
  };
}

function answerOf({
  cells,
  amplification,
  comparisons,
  orderEffects,
  curricula,
  chainComparisons,
}: Streams): string {
  const gaps = cells.flatMap(({ gap }) => gap ?? []);
  if (gaps.length === 0)
    return "Each system has one run, so variance can't be estimated, and there is no verdict on any difference.";
  const percent = (share: number): string => `${fixed(100 * share, 0)}%`;
  const tally = <Item extends CellKey & { significant?: boolean }>(
    items: readonly Item[],
    what: string,
    sizeOf: (item: Item) => number,
    nameOf: (item: Item) => string = labelOf,
  ): string | false => {
    const tested = items.filter(({ significant }) => significant !== undefined);
    const found = tested
      .filter(({ significant }) => significant)
      .map((item) => `[${nameOf(item)}: ${points(sizeOf(item))}]`);
    const untested =
      tested.length < items.length
        ? ` ${items.length - tested.length} more have no test, and no verdict.`
        : "";
    if (tested.length === 0)
      return items.length > 0 && `There are too few runs for a verdict on any ${what}.`;
    return `Of ${count(tested.length, "test")} of a ${what}, ${found.length === 0 ? "none" : found.length} ${found.length > 1 ? "are" : "is"} significant${found.length > 0 ? `: ${listOf(found, 3)}` : ""}.${untested}`;
  };
  return [
    `Between a system's best and worst run lie ${Math.min(...gaps) < Math.max(...gaps) ? `${fixed(Math.min(...gaps), 1)} to ` : ""}${fixed(Math.max(...gaps), 1)} points.`,
    amplification &&
      `The SD exceeds the baseline's in ${amplification.higher} of ${count(amplification.cells, "cell")}, and by over half in ${amplification.muchHigher}; ` +
        `equal variances would give ${percent(amplification.chanceHigher)} and ${percent(amplification.chanceMuchHigher)} of them.`,
    tally(comparisons, "difference from the baseline", ({ difference }) => difference),
    tally(orderEffects, "change with the order", ({ difference }) => difference),
    tally(curricula, "trend in the baseline's own scores", ({ trend }) => trend!),
    tally(
      chainComparisons,
      "difference over chains",
      ({ difference }) => difference,
      (own) => `${labelOf(own)}, ${MEASURE_NAMES[own.measure].toLowerCase()}`,
    ),
    comparisons.length + orderEffects.length > 0 &&
      "No p is adjusted, and with few runs a large p doesn't show that there is no effect.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** A plot for each group, since their scores may be on different scales. */
function panelOf<Item extends CellKey>(
  name: string,
  title: string,
  caption: string,
  items: readonly Item[],
  plotOf: (own: Item[]) => Plot,
): Panel | undefined {
  if (items.length === 0) return undefined;
  const groups = [...groupBy(items, ({ group }) => group)];
  return {
    name,
    figure: name,
    title,
    caption,
    plots: groups.map(([group, own]) => ({ ...plotOf(own), heading: group })),
  };
}

function panelsOf(streams: Streams): View["panels"] {
  const { orderEffects, curves, curricula, chains, defaultOrder } = streams;
  const cells = shownCells(streams);
  const effects = orderEffects.filter(({ confounded }) => !confounded);
  const rows = (axis: string, marks: Mark[]): Plot => ({
    kind: "rows",
    axis: { title: axis, fitted: axis.startsWith("Score") },
    marks,
  });
  const lines = <Item extends CellKey>(
    own: Item[],
    x: string,
    y: Axis,
    pointsOf: (item: Item) => Line["points"],
    styleOf?: (item: Item) => Partial<Line>,
  ): Plot => ({
    kind: "lines",
    x: { title: x, whole: true },
    y,
    lines: own.map((item) => ({
      series: namer(own)(item).join(", "),
      points: pointsOf(item),
      ...styleOf?.(item),
    })),
  });
  const position = "Position in the stream (tasks)";
  // Past six lines, colours run out, and the default order is the one to show.
  const isCrowded = (items: readonly CellKey[]): boolean =>
    [...groupBy(items, ({ group }) => group).values()].some(({ length }) => length > 6);
  const unnamedNote = (items: readonly CellKey[]): string =>
    isCrowded(items) ? " There are too many lines to name." : "";
  const crowded = isCrowded(curves);
  const shownCurves = curves.filter(
    ({ system, order }) =>
      !crowded ||
      order === defaultOrder ||
      !curves.some((own) => own.system === system && own.order === defaultOrder),
  );
  const unnamed = isCrowded(shownCurves);
  const curveNotes = [
    shownCurves.length < curves.length && " Other orders than the default are left out.",
    new Set(shownCurves.map(({ order }) => order)).size > 1 &&
      " Lines in different orders meet different tasks, so only their ends compare.",
    unnamed && " There are too many lines to name, so colour only marks baselines.",
  ].filter(Boolean);
  const kindOf = ({ isBaseline }: LearningCurve): string =>
    isBaseline ? "Baseline" : "Other systems";
  return [
    panelOf(
      "run-scores",
      "Runs",
      `A point a run (${sizes(cells.map(({ runs }) => runs))}), and below them their mean. No interval is drawn.`,
      cells,
      (own) =>
        rows(
          "Score (points)",
          own.map((cell) => ({ label: namer(own)(cell), each: cell.scores, estimate: cell.mean })),
        ),
    ),
    panelOf(
      "order-effects",
      "Order effects",
      `Each order's mean minus that in the order ${defaultOrder}, with Welch's 95% interval over runs (${sizes(effects.flatMap(({ runs }) => runs))} a side).`,
      effects,
      (own) =>
        rows(
          "Change with the order (points)",
          own.map(({ system, order, difference, welchInterval }) => ({
            label: [system],
            series: order,
            estimate: difference,
            interval: welchInterval,
          })),
        ),
    ),
    panelOf(
      "learning-curves",
      "Cumulative success",
      `The mean of the tasks so far, over the runs that have them all (${sizes(shownCurves.map(({ runs }) => runs))}), a line a system.${curveNotes.join("")} No interval is drawn.`,
      shownCurves,
      (own) =>
        lines(
          own,
          position,
          { title: "Mean so far (points)" },
          ({ cumulative }) => cumulative.map((value, k) => [k + 1, value]),
          unnamed ? (curve) => ({ series: kindOf(curve) }) : undefined,
        ),
    ),
    panelOf(
      "curriculum",
      "Implicit curriculum",
      `Each baseline's trailing mean (${sizes(curricula.map(({ window }) => window))} tasks). It learns nothing, so a trend lies in the tasks.${unnamedNote(curricula)} No interval is drawn.`,
      curricula,
      (own) =>
        lines(own, position, { title: "Trailing mean (points)" }, ({ trailing, window }) =>
          trailing.map((value, k) => [k + window, value]),
        ),
    ),
    panelOf(
      "chain-survival",
      "Survival along chains",
      `Of the chains that are long enough, the share with every step so far passed (${sizes(chains.map((own) => own.chains))} chains at the start).${unnamedNote(chains)} No interval is drawn.`,
      chains,
      (own) =>
        lines(
          own,
          "Step of the chain (count)",
          { title: "All passed so far (%)", domain: [0, 100] },
          ({ survival }) => survival.map((share, k) => [k + 1, 100 * share]),
          () => ({ dots: "all" }),
        ),
    ),
  ];
}

export const streamsPresenter: Presenter<StreamsEntry> = {
  title: "Streams",
  view: streamsView,
  methods:
    "A run's score is its mean over its group's whole task list. The SD, the gap and variance " +
    "amplification follow Ye, Li, Pruksachatkun, Zhang and Wu (2026, arXiv 2608.18066). pass@k " +
    "and pass^k use the unbiased estimators. The tests and intervals are this tool's own.",
};
