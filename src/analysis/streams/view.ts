import type { CoreResults } from "../../engine/core-results.js";
import type { Table } from "../../report/document.js";
import type { Presenter, View } from "../../report/view.js";
import { chainComparisonsTable, chainsTable } from "./chain-tables.view.js";
import type { Streams, StreamsEntry } from "./compute.js";
import { streamsAnswer } from "./stream-answer.view.js";
import { streamPanels } from "./stream-panels.view.js";
import {
  baselineTable,
  closureTable,
  curriculumTable,
  orderEffectsTable,
  otherTestsTable,
  passAtKTable,
  scoresTable,
} from "./stream-tables.view.js";

export const streamsPresenter: Presenter<StreamsEntry> = {
  title: "Streams",
  view: streamsView,
  methods:
    "A run's score is its mean over its group's whole task list. The SD, the gap and variance " +
    "amplification follow Ye, Li, Pruksachatkun, Zhang and Wu (2026, arXiv 2608.18066). pass@k " +
    "and pass^k use the unbiased estimators. The tests and intervals are this tool's own. All " +
    "the tests of an analysis are one family under Holm's adjustment, and those over runs assume " +
    "that runs are independent and their scores roughly normal.",
};

export function streamsView(entry: StreamsEntry, results: CoreResults): View {
  const { headlineTables, furtherTables } = tablesOf(entry, results.options.bootstrap !== "none");
  return {
    answer: streamsAnswer(entry),
    tables: [...headlineTables, ...furtherTables],
    headlines: headlineTables.length,
    panels: streamPanels(entry),
  };
}

/** The terminal leaves out pass@k for graded scores, and order effects that have no test. */
function tablesOf(
  streams: Streams,
  bootstrapped: boolean,
): { headlineTables: Table[]; furtherTables: Table[] } {
  const testsOrders = streams.orderEffects.some(({ confounded }) => !confounded);
  const placed = [
    { table: scoresTable(streams), isHeadline: true },
    { table: passAtKTable(streams), isHeadline: !streams.graded },
    { table: baselineTable(streams, bootstrapped), isHeadline: true },
    { table: otherTestsTable(streams, bootstrapped), isHeadline: false },
    { table: orderEffectsTable(streams, bootstrapped), isHeadline: testsOrders },
    { table: closureTable(streams, bootstrapped), isHeadline: true },
    { table: chainsTable(streams, bootstrapped), isHeadline: true },
    { table: chainComparisonsTable(streams, bootstrapped), isHeadline: true },
    { table: curriculumTable(streams), isHeadline: false },
  ].filter(({ table }) => table.rows.length > 0);
  return {
    headlineTables: placed.filter(({ isHeadline }) => isHeadline).map(({ table }) => table),
    furtherTables: placed.filter(({ isHeadline }) => !isHeadline).map(({ table }) => table),
  };
}
