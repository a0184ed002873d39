import type { Cell, Table } from "../../report/document.js";
import { cell, fixed, interval, points, pValue, rate } from "../../report/number-text.js";
import type { Difference } from "./baseline-comparisons.js";
import { cellTable, shownCells } from "./cell-rows.view.js";
import type { Streams } from "./compute.js";

/** A larger k would make the table of pass@k too wide. */
const MOST_K = 8;

const DIFFERENCE_HEADERS = ["Runs", "Difference", "95% interval", "p"];

const hundredths = (value: number): string => fixed(value, 2);

export function scoresTable(streams: Streams): Table {
  const { sd, gain, graded } = streams;
  const unit = graded ? "In points, which are 100 times the reward." : "In points.";
  return cellTable({
    id: "runs-by-cell",
    title: "Scores over runs",
    results: shownCells(streams),
    headers: ["Runs", "Tasks", "Mean", "SD", "Gap", "Runs needed"],
    cellsOf: (result) => [
      cell(result.runs),
      cell(result.tasks),
      cell(result.mean, hundredths),
      cell(result.sd, hundredths),
      cell(result.gap, hundredths),
      cell(result.runsNeeded),
    ],
    explained: ["sd", "runsNeeded"],
    notes: [
      `${unit} SD: the ${sd} SD. Gap: the best run minus the worst. Runs needed: of each of two ` +
        `systems to find a gain of ${gain} points 80% of the time, at the larger of this SD and ` +
        "its group's; a rough guide, since both come from few runs.",
    ],
  });
}

export function passAtKTable(streams: Streams): Table {
  const repeated = shownCells(streams).filter(({ passAll }) => passAll.length > 1);
  const mostRuns = Math.max(0, ...repeated.map(({ runs }) => runs));
  const ks = Array.from({ length: Math.min(MOST_K, mostRuns) }, (_, index) => index + 1);
  // pass@1 is the same as pass^1, so it gets no column.
  const ksAboveOne = ks.slice(1);
  const threshold = streams.graded ? " A graded score passes at the threshold." : "";
  return cellTable({
    id: "pass-at-k",
    title: "pass@k and pass^k",
    results: repeated,
    headers: [...ks.map((k) => `^${k}`), ...ksAboveOne.map((k) => `@${k}`)],
    cellsOf: ({ passAll, passAny }) => [
      ...ks.map((k) => cell(passAll[k - 1], rate)),
      ...ksAboveOne.map((k) => cell(passAny[k - 1], rate)),
    ],
    notes: [`^k: the chance that all of k runs pass a task. @k: that any does.${threshold}`],
  });
}

export function baselineTable({ comparisons, defaultOrder }: Streams): Table {
  const standIn = comparisons.some(({ order, baselineOrder }) => order !== baselineOrder)
    ? ` Where the baseline lacks an order, its runs in ${defaultOrder} stand in.`
    : "";
  return cellTable({
    id: "against-baseline",
    title: "Each system against its baseline",
    results: comparisons,
    headers: [...DIFFERENCE_HEADERS, "Student's p", "Least p", "With tasks"],
    cellsOf: (comparison) => [
      ...differenceCells(comparison),
      cell(comparison.studentP, pValue),
      cell(comparison.smallestP, pValue),
      interval(comparison.interval, points),
    ],
    explained: ["p"],
    notes: [
      "In points, with Welch's interval and two-sided p over runs. Student's p is too small if " +
        "one side varies more. Least p: the smallest that permuting so few runs could give. " +
        "With tasks: a bootstrap interval over runs and tasks, or whole templates, widened to " +
        `hold Welch's. No p is adjusted.${standIn}`,
    ],
  });
}

export function orderEffectsTable({ orderEffects, defaultOrder }: Streams): Table {
  return cellTable({
    id: "order-effects",
    title: `Each order against ${defaultOrder}`,
    results: orderEffects,
    headers: DIFFERENCE_HEADERS,
    cellsOf: differenceCells,
    explained: ["p"],
    notes: ["In points, with Welch's interval and two-sided p over runs. No p is adjusted."],
  });
}

function differenceCells({ runs, difference, welchInterval, p }: Difference): Cell[] {
  return [
    runs.join(", "),
    cell(difference, points),
    interval(welchInterval, points),
    cell(p, pValue),
  ];
}

export function closureTable({ closures }: Streams): Table {
  return cellTable({
    id: "degradation-closed",
    title: "Share of degradation closed",
    results: closures,
    headers: ["Degradation", "Share", "95% interval"],
    cellsOf: ({ degradation, share, fiellerInterval }) => [
      cell(degradation, points),
      cell(share, hundredths),
      interval(fiellerInterval, hundredths),
    ],
    explained: ["fiellerInterval"],
    notes: [
      `Degradation: what ${closures[0]?.plain} loses in this order, in points. ` +
        "The interval is Fieller's.",
    ],
  });
}

export function curriculumTable({ curricula }: Streams): Table {
  return cellTable({
    id: "curriculum",
    title: "The baseline's trend along the stream",
    results: curricula,
    headers: ["Units", "Trend", "p"],
    cellsOf: ({ units, trend, p }) => [cell(units), cell(trend, points), cell(p, pValue)],
    notes: [
      "Trend: the fitted change from the first position to the last, in points. p: two-sided, " +
        "by permuting tasks or whole templates of one size. No p is adjusted.",
    ],
  });
}
