import type { Cell, Table } from "../../report/document.js";
import { cell, interval, points, pValue, rate } from "../../report/number-text.js";
import { adjustedNote, cellTable, VERDICT_HEADERS, verdictCells } from "./cell-rows.view.js";
import type { ChainMeasure, ChainSummary } from "./chains.js";
import type { Streams } from "./compute.js";

export const CHAIN_MEASURE_NAMES: Record<ChainMeasure, string> = {
  stepAccuracy: "Step accuracy",
  chainAccuracy: "Chain accuracy",
  solvedPrefix: "Solved prefix",
  regressionPerStep: "Regression, steps",
  regressionPerCheck: "Regression, checks",
};

export function chainsTable({ chains, graded }: Streams, bootstrapped: boolean): Table {
  const method = bootstrapped
    ? "resample chains, are too narrow with few of them,"
    : "take chains as the units,";
  const threshold = graded ? " A graded step passes at the threshold, --pass-at." : "";
  const allMeasures = Object.keys(CHAIN_MEASURE_NAMES) as ChainMeasure[];
  const measures = allMeasures.filter((measure) => chains.some((summary) => summary[measure]));
  return cellTable({
    id: "chains",
    title: "Chains",
    results: chains,
    headers: ["Chains", "Unfinished", ...measures.map((measure) => CHAIN_MEASURE_NAMES[measure])],
    cellsOf: (summary) => [
      cell(summary.chains),
      cell(summary.unfinished),
      ...measures.map((measure) => rateWithInterval(summary[measure])),
    ],
    notes: [
      "Chain accuracy needs every step passed; the solved prefix is the share of steps before " +
        "the first that isn't. Regression: steps that broke a pass-to-pass check, and checks " +
        `broken. The 95% intervals ${method} and hold for these runs only.${threshold}`,
    ],
  });
}

function rateWithInterval(estimate: ChainSummary[ChainMeasure]): Cell {
  if (!estimate) return undefined;
  const text = rate(estimate.rate);
  return estimate.interval ? `${text} ${interval(estimate.interval, rate)}` : text;
}

export function chainComparisonsTable({ chainComparisons }: Streams, bootstrapped: boolean): Table {
  const method = bootstrapped
    ? "resamples chains, is widened to hold Welch's over runs, and is too narrow with few of either"
    : "is over both chains and runs";
  const table = cellTable({
    id: "chains-against-baseline",
    title: "Chains against the baseline",
    results: chainComparisons,
    headers: [
      "Measure",
      "Chains",
      "Difference",
      "95% interval",
      "p, chains",
      "p, runs",
      "p, both",
      ...VERDICT_HEADERS,
    ],
    cellsOf: (comparison) => [
      CHAIN_MEASURE_NAMES[comparison.measure],
      cell(comparison.chains),
      cell(comparison.difference, points),
      interval(comparison.interval, points),
      cell(comparison.p, pValue),
      cell(comparison.runsP, pValue),
      cell(comparison.crossedP, pValue),
      ...verdictCells(comparison),
    ],
    explained: ["interval"],
    notes: [
      "In points, paired by chain. Each p is two-sided: by flipping the signs of chains, which " +
        "holds for these runs only; Welch's over runs; and a t-test over both. " +
        `The interval ${method}. ${adjustedNote("the larger of the first p and the last")}`,
    ],
  });
  // The measure is a label too.
  return { ...table, labelColumns: table.labelColumns + 1 };
}
