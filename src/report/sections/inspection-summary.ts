import type { Exclusion } from "../../engine/eligibility.js";
import type { InspectedRun, Inspection } from "../../engine/inspection.js";
import { sumBy } from "../../model/collections.js";
import { wordsOf } from "../../model/system-words.js";
import { paragraph, type Block, type Table } from "../document.js";
import { pooledLabel, runLabel, runLabeller } from "../row-labels.js";
import { accountsTables, unreadParts } from "./account-tables.js";
import { attemptsTable, flowTable, type FlowRow } from "./attempt-tables.js";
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
  if (runs.length > 1 && runs.every((run) => run.excluded)) rows.push(pooledRow(runs));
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
function pooledRow(runs: readonly InspectedRun[]): FlowRow {
  const excluded = { ...runs[0]!.excluded! };
  for (const reason of Object.keys(excluded) as Exclusion[]) {
    excluded[reason] = sumBy(runs, (run) => run.excluded![reason] ?? 0);
  }
  const eligible = sumBy(runs, (run) => run.eligible);
  return { label: pooledLabel(runs), result: { eligible, excluded } };
}
