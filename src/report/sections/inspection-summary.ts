import type { Inspection } from "../../engine/inspection.js";
import { sumBy } from "../../model/collections.js";
import { wordsOf } from "../../model/system-words.js";
import { paragraph, type Block, type Table } from "../document.js";
import { pooledLabel, runLabel, runLabeller } from "../row-labels.js";
import { accountsTables, unreadParts } from "./account-tables.js";
import { attemptsTable, exclusionsIn, flowTable, type FlowRow } from "./attempt-tables.js";
import { withTermsExplained } from "./column-terms.js";
import { logsTables, runsTable } from "./input-tables.js";
import { fatesTable, scoredAttemptsTable } from "./one-score-attempts.js";

/** What was read and what became of the attempts, as the terminal shows it. */
export function inspectionSummary(
  { runs, logs, accounts, warnings, attempts }: Inspection,
  listAttempts: boolean,
): Block[] {
  const ofLogs = [...unreadParts(warnings), ...logsTables(logs), ...accountsTables(accounts)];
  if (runs.length === 0) return ofLogs;
  const rows: FlowRow[] = runs.map((run) => ({ label: runLabel(run, runs.length), result: run }));
  if (runs.length > 1 && runs.every((run) => run.excluded))
    rows.push(pooledRow(rows, pooledLabel(runs)));
  const haveOneScore = runs.every(({ oneScore }) => oneScore);
  const flow = haveOneScore ? fatesTable(runs, attempts) : flowTable(rows);
  const listing = (): Table =>
    haveOneScore ? scoredAttemptsTable(runs, attempts) : attemptsTable(attempts, runLabeller(runs));
  return [
    ...ofLogs,
    ...[runsTable(runs), flow].map((table) => withTermsExplained(table, wordsOf(runs))),
    listAttempts
      ? withTermsExplained(listing(), wordsOf(runs))
      : paragraph(
          `Add --attempts to list every attempt with its ${haveOneScore ? "score" : "reason"}.`,
        ),
  ];
}

/** Every run must have its exclusions, which a run of counts lacks. */
function pooledRow(runs: readonly FlowRow[], label: string): FlowRow {
  const excluded = { ...runs[0]!.result.excluded! };
  for (const reason of exclusionsIn(runs)) {
    excluded[reason] = sumBy(runs, ({ result }) => result.excluded![reason] ?? 0);
  }
  const eligible = sumBy(runs, ({ result }) => result.eligible!);
  return { label, result: { eligible, excluded } };
}
