// Differences over runs. Each kind has a table of its verdicts, and one of the usual tests.
import { distinct } from "../../model/collections.js";
import { listOf } from "../../model/text.js";
import type { Cell, Table } from "../../report/document.js";
import { cell, interval, pValue } from "../../report/number-text.js";
import {
  adjustedNote,
  cellTable,
  pointPrinters,
  signNote,
  VERDICT_HEADERS,
  verdictCells,
} from "./cell-rows.view.js";
import type { Streams } from "./compute.js";
import type { Difference } from "./run-differences.js";

const JUDGED_HEADERS = ["Runs", "Difference", "95% interval", "Cautious p", ...VERDICT_HEADERS];

/** Papers cite these columns by their macro keys, so they must go on holding Welch's values. */
const WELCH_HEADERS = ["Runs", "Difference", "95% interval", "p"];

const WELCH_NOTE =
  "In points, with Welch's interval and two-sided p over runs. No verdict rests on this table, " +
  "and no p is adjusted. With few runs, these tests claim too much if one side varies more.";

export function baselineVerdictsTable(streams: Streams, bootstrapped: boolean): Table {
  return cellTable({
    id: "baseline-verdicts",
    title: "Each system against its baseline",
    results: streams.comparisons.filter(({ verdict }) => verdict),
    headers: JUDGED_HEADERS,
    cellsOf: (comparison) => judgedCells(comparison, streams),
    explained: ["p"],
    notes: [judgedNote(bootstrapped) + signNote(streams), ...standInNotes(streams)],
  });
}

export function baselineTestsTable(streams: Streams, bootstrapped: boolean): Table {
  const widening = bootstrapped
    ? "widened to hold Welch's. It is too narrow with few templates or runs."
    : "widened to hold a t interval over both.";
  return cellTable({
    id: "against-baseline",
    title: "Each system against its baseline, by the usual tests",
    results: streams.comparisons,
    headers: [...WELCH_HEADERS, "Student's p", "Least p", "With tasks"],
    cellsOf: (comparison) => [
      ...welchCells(comparison, streams),
      cell(comparison.studentP, pValue),
      cell(comparison.smallestP, pValue),
      interval(comparison.interval, pointPrinters(streams).change),
    ],
    explained: ["p"],
    notes: [
      `${WELCH_NOTE} Least p: the smallest that permuting so few runs could give. With tasks: a ` +
        `95% bootstrap interval over runs and tasks or whole templates, ${widening}` +
        signNote(streams),
      ...standInNotes(streams),
    ],
  });
}

export function orderVerdictsTable(streams: Streams, bootstrapped: boolean): Table {
  return cellTable({
    id: "order-verdicts",
    title: `Each order against ${streams.defaultOrder}`,
    results: streams.orderEffects.filter(({ verdict }) => verdict),
    headers: JUDGED_HEADERS,
    cellsOf: (effect) => judgedCells(effect, streams),
    explained: ["p"],
    notes: [judgedNote(bootstrapped) + signNote(streams), ...unmatchedOrderNotes(streams)],
  });
}

export function orderTestsTable(streams: Streams): Table {
  return cellTable({
    id: "order-effects",
    title: `Each order against ${streams.defaultOrder}, by Welch's test`,
    results: streams.orderEffects,
    headers: WELCH_HEADERS,
    cellsOf: (effect) => welchCells(effect, streams),
    explained: ["p"],
    notes: [WELCH_NOTE + signNote(streams), ...unmatchedOrderNotes(streams)],
  });
}

function judgedCells(result: Difference, streams: Streams): Cell[] {
  const { change } = pointPrinters(streams);
  return [
    result.runs.join(", "),
    cell(result.difference, change),
    interval(result.cautiousInterval ?? result.welchInterval, change),
    cell(result.cautiousP, pValue),
    ...verdictCells(result),
  ];
}

function welchCells(result: Difference, streams: Streams): Cell[] {
  const { change } = pointPrinters(streams);
  return [
    result.runs.join(", "),
    cell(result.difference, change),
    interval(result.welchInterval, change),
    cell(result.p, pValue),
  ];
}

function judgedNote(bootstrapped: boolean): string {
  const intervals = bootstrapped
    ? "The interval is Welch's, which is too narrow with few runs, and is not adjusted."
    : "The interval goes with that p, and is not adjusted.";
  return (
    "In points, on these tasks. Cautious p: a two-sided t-test over runs, on the smaller side's " +
    `degrees of freedom. ${intervals} ${adjustedNote("the cautious p")}`
  );
}

function standInNotes({ comparisons, defaultOrder }: Streams): string[] {
  if (comparisons.every(({ order, baselineOrder }) => order === baselineOrder)) return [];
  return [`Where the baseline lacks an order, its runs in ${defaultOrder} stand in.`];
}

function unmatchedOrderNotes({ orderEffects }: Streams): string[] {
  const unmatched = orderEffects.filter(({ hasBaseline }) => !hasBaseline);
  if (unmatched.length === 0) return [];
  const orders = listOf(distinct(unmatched.map(({ order }) => order)));
  return [`No baseline was run in ${orders}, so a change there may not be due to the memory.`];
}
