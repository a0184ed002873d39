import type { CoreResults } from "../../engine/core-results.js";
import type { Table } from "../../report/document.js";
import { namerOf } from "../../report/paper/table-labels.js";
import type { Presenter, View } from "../../report/view.js";
import { chainComparisonsTable, chainsTable } from "./chain-tables.view.js";
import type { Streams, StreamsEntry } from "./compute.js";
import {
  baselineTestsTable,
  baselineVerdictsTable,
  orderTestsTable,
  orderVerdictsTable,
} from "./difference-tables.view.js";
import { streamsAnswer } from "./stream-answer.view.js";
import { streamPanels } from "./stream-panels.view.js";
import { streamsOpening } from "./streams-brief.view.js";
import { closureTable, curriculumTable, passAtKTable, scoresTable } from "./stream-tables.view.js";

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
    opening: streamsOpening(entry, namerOf(results)),
    briefTables: 1,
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
  // Results stored without verdicts have only the usual tests to show.
  const differences = [...streams.comparisons, ...streams.orderEffects];
  const lacksVerdicts = differences.some(({ verdict }) => !verdict);
  const placed = [
    { table: scoresTable(streams), isHeadline: true },
    { table: passAtKTable(streams), isHeadline: !streams.graded },
    { table: baselineVerdictsTable(streams, bootstrapped), isHeadline: true },
    { table: baselineTestsTable(streams, bootstrapped), isHeadline: lacksVerdicts },
    { table: orderVerdictsTable(streams, bootstrapped), isHeadline: testsOrders },
    { table: orderTestsTable(streams), isHeadline: testsOrders && lacksVerdicts },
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
