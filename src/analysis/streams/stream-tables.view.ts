import type { ChainMeasure } from "./chains.js";
import type { Difference } from "./baseline-comparisons.js";
import type { Streams } from "./compute.js";
import type { StreamCell } from "./variance.js";
import { compareNaturally } from "../../model/text.js";
import type { Cell, Table } from "../../report/document.js";
import { cell, fixed, interval, points, pValue, rate } from "../../report/number-text.js";
import { cellTable } from "./cell-keys.view.js";

export const MEASURE_NAMES: Record<ChainMeasure, string> = {
  stepAccuracy: "Step accuracy",
  chainAccuracy: "Chain accuracy",
  solvedPrefix: "Solved prefix",
  regressionPerStep: "Regression, steps",
  regressionPerCheck: "Regression, checks",
};
const MOST_K = 8;

const hundredths = (value: number): string => fixed(value, 2);
const testOf = (own: Difference): Cell[] => [
  own.runs.join(", "),
  cell(own.difference, points),
  interval(own.welchInterval, points),
  cell(own.p, pValue),
];

/** The cells worth a row: where orders are pooled for want of runs, the single runs are left to the order effects. */
export function shownCells({ cells, overall }: Streams): StreamCell[] {
  const all = [...cells, ...overall].sort((a, b) => compareNaturally(a.system, b.system));
  return all.filter(
    (own) =>
      own.runs > 1 ||
      !all.some(
        ({ system, group, runs }) => system === own.system && group === own.group && runs > 1,
      ),
  );
}

/** Those for the terminal, and then the rest. */
export function streamTables(streams: Streams): [Table[], Table[]] {
  const {
    sd,
    gain,
    graded,
    comparisons,
    orderEffects,
    closures,
    curricula,
    chains,
    chainComparisons,
    defaultOrder,
  } = streams;
  const cells = shownCells(streams);
  const repeated = cells.filter(({ passAll }) => passAll.length > 1);
  const ks = Array.from(
    { length: Math.min(MOST_K, Math.max(0, ...repeated.map(({ runs }) => runs))) },
    (_, k) => k,
  );
  const measures = (Object.keys(MEASURE_NAMES) as ChainMeasure[]).filter((measure) =>
    chains.some((own) => own[measure]),
  );
  const passes = cellTable(
    {
      id: "pass-at-k",
      title: "pass@k and pass^k",
      headers: [...ks.map((k) => `^${k + 1}`), ...ks.slice(1).map((k) => `@${k + 1}`)],
      notes: [
        `^k: the chance that all of k runs pass a task. @k: that any does.${graded ? " A graded score passes at the threshold." : ""}`,
      ],
    },
    repeated,
    (own) => [
      ...ks.map((k) => cell(own.passAll[k], rate)),
      ...ks.slice(1).map((k) => cell(own.passAny[k], rate)),
    ],
  );
  const orders = cellTable(
    {
      id: "order-effects",
      title: `Each order against ${defaultOrder}`,
      headers: ["Runs", "Difference", "95% interval", "p"],
      explained: ["p"],
      notes: ["In points, with Welch's interval and two-sided p over runs. No p is adjusted."],
    },
    orderEffects,
    testOf,
  );
  const tested = orderEffects.some(({ confounded }) => !confounded);
  const main = [
    cellTable(
      {
        id: "runs-by-cell",
        title: "Scores over runs",
        headers: ["Runs", "Tasks", "Mean", "SD", "Gap", "Runs needed"],
        explained: ["sd", "runsNeeded"],
        notes: [
          `In points${graded ? ", which are 100 times the reward" : ""}. SD: the ${sd} SD. Gap: the best run minus the worst. Runs needed: of each of two systems ` +
            `to find a gain of ${gain} points 80% of the time, at the larger of this SD and its group's; a rough guide, since both come from few runs.`,
        ],
      },
      cells,
      (own) => [
        cell(own.runs),
        cell(own.tasks),
        ...[own.mean, own.sd, own.gap].map((value) => cell(value, hundredths)),
        cell(own.runsNeeded),
      ],
    ),
    ...(graded ? [] : [passes]),
    cellTable(
      {
        id: "against-baseline",
        title: "Each system against its baseline",
        explained: ["p"],
        headers: [
          "Runs",
          "Difference",
          "95% interval",
          "p",
          "Student's p",
          "Least p",
          "With tasks",
        ],
        notes: [
          "In points, with Welch's interval and two-sided p over runs. Student's p is too small if one side varies more. Least p: the smallest that permuting so few runs could give. " +
            "With tasks: a bootstrap interval over runs and tasks, or whole templates, widened to hold Welch's. No p is adjusted." +
            (comparisons.some((own) => own.order !== own.baselineOrder)
              ? ` Where the baseline lacks an order, its runs in ${defaultOrder} stand in.`
              : ""),
        ],
      },
      comparisons,
      (own) => [
        ...testOf(own),
        cell(own.studentP, pValue),
        cell(own.smallestP, pValue),
        interval(own.interval, points),
      ],
    ),
    ...(tested ? [orders] : []),
    cellTable(
      {
        id: "degradation-closed",
        title: "Share of degradation closed",
        headers: ["Degradation", "Share", "95% interval"],
        explained: ["fiellerInterval"],
        notes: [
          `Degradation: what ${closures[0]?.plain} loses in this order, in points. The interval is Fieller's.`,
        ],
      },
      closures,
      (own) => [
        cell(own.degradation, points),
        cell(own.share, hundredths),
        interval(own.fiellerInterval, hundredths),
      ],
    ),
    cellTable(
      {
        id: "chains",
        title: "Chains",
        headers: ["Chains", "Unfinished", ...measures.map((measure) => MEASURE_NAMES[measure])],
        notes: [
          "Chain accuracy needs every step passed; the solved prefix is the share of steps before the first that isn't. Regression: steps that broke a pass-to-pass check, and checks broken. Intervals resample chains, and hold for these runs only.",
        ],
      },
      chains,
      (own) => [
        cell(own.chains),
        cell(own.unfinished),
        ...measures.map(
          (measure) =>
            own[measure] &&
            `${rate(own[measure].rate)} ${interval(own[measure].interval, rate) ?? ""}`.trim(),
        ),
      ],
    ),
    {
      ...cellTable(
        {
          id: "chains-against-baseline",
          title: "Chains against the baseline",
          headers: ["Measure", "Chains", "Difference", "95% interval", "p, chains", "p, runs"],
          notes: [
            "In points, paired by chain. Both p are two-sided: by flipping the signs of chains, which holds for these runs only, and Welch's over runs. A verdict needs both. The interval resamples chains, and is widened to hold Welch's.",
          ],
        },
        chainComparisons,
        (own) => [
          MEASURE_NAMES[own.measure],
          cell(own.chains),
          cell(own.difference, points),
          interval(own.interval, points),
          cell(own.p, pValue),
          cell(own.runsP, pValue),
        ],
      ),
      labelColumns: 4,
    },
  ];
  const curriculum = cellTable(
    {
      id: "curriculum",
      title: "The baseline's trend along the stream",
      headers: ["Units", "Trend", "p"],
      notes: [
        "Trend: the fitted change from the first position to the last, in points. p: two-sided, by permuting tasks or whole templates of one size. No p is adjusted.",
      ],
    },
    curricula,
    (own) => [cell(own.units), cell(own.trend, points), cell(own.p, pValue)],
  );
  return [
    main.filter(({ rows }) => rows.length > 0),
    [...(graded ? [passes] : []), ...(tested ? [] : [orders]), curriculum],
  ];
}
