// Held-out scores without tasks, for runs whose agents have one score each.
import type { TableFile } from "../../io/table/cell-grid.js";
import { readTable } from "../../io/table/table.js";
import type { HeldOutScore, ScorableRun } from "../../model/held-out-scores.js";
import { hasOneScore } from "../../model/one-score.js";
import type { FullRun } from "../../model/run.js";
import { listOf, quote, suggest } from "../../model/text.js";
import { openAccount } from "../log-account.js";
import type { ReadContext } from "../read-context.js";
import { enterRows, readCheckedTable } from "../tables/checked-table.js";
import { EMPTY_SCORE, OUTCOME_RECORDS } from "../tables/outcome-account.js";
import { refuseSecondSet } from "./gather-scores.js";
import { agentFinder } from "./held-out-study.js";

const TOTALS = { required: ["agent", "score"], optional: ["run", "repeat"] } as const;
const ANY_TABLE = { required: [], optional: ["agent", "score", "task"], open: true } as const;

/** Each run's scores, by the name that an agent was given under. */
type Totals = Map<string, Map<string, HeldOutScore[]>>;

export async function holdsTotals(
  table: TableFile,
  found: readonly ScorableRun[],
  context: ReadContext,
): Promise<boolean> {
  if (!found.every(({ run }) => hasOneScore(run))) return false;
  let holds = false;
  await readTable(table, ANY_TABLE, { ...context, warn: () => {} }, ({ columns }) => {
    holds = columns.agent.present && columns.score.present && !columns.task.present;
    return () => {};
  });
  return holds;
}

export async function readHeldOutTotals(
  table: TableFile,
  found: readonly ScorableRun[],
  context: ReadContext,
): Promise<void> {
  const place = table.label;
  const totals = await totalsIn(
    table,
    found.map(({ run }) => run.name),
    context,
  );
  for (const target of found) {
    const run = target.run as FullRun;
    const byName = totals.get(run.name)!;
    if (byName.size === 0) continue;
    refuseSecondSet(run, place);
    const meaningOf = agentFinder(run, place, context.warn);
    const agents = [...byName.keys()]
      .sort()
      .map((name) => ({ name, meaning: meaningOf(name), scores: byName.get(name)! }));
    target.heldOut = { place, agents, whole: true };
  }
}

async function totalsIn(table: TableFile, runs: string[], context: ReadContext): Promise<Totals> {
  const account = openAccount(context, table.label);
  const totals: Totals = new Map(runs.map((run) => [run, new Map<string, HeldOutScore[]>()]));
  const rows = await readCheckedTable(table, TOTALS, context, ({ columns }) => (row) => {
    const run = columns.run.text(row) ?? (runs.length === 1 ? runs[0] : undefined);
    if (run === undefined) {
      const problem = "there are several runs, and this row doesn't say which it is about.";
      throw columns.run.error(
        row,
        problem,
        `Give every row its run: ${listOf(runs.map(quote), 5)}.`,
      );
    }
    const byName = totals.get(run);
    if (!byName)
      throw columns.run.error(row, `no run is called ${quote(run)}.`, suggest(run, runs));
    const name = columns.agent.requiredText(row);
    const score = columns.score.score(row);
    if (Number.isNaN(score)) return account.leftOut(OUTCOME_RECORDS, EMPTY_SCORE);
    const repeat = columns.repeat.text(row);
    const scores = byName.get(name) ?? [];
    if (scores.some((earlier) => earlier.repeat === repeat)) {
      const problem = `${quote(name)} already has a score in an earlier row.`;
      throw columns.score.error(row, problem, "Number repeated evaluations in a repeat column.");
    }
    byName.set(name, [...scores, { task: "", score, repeat }]);
    account.used(OUTCOME_RECORDS);
  });
  enterRows(account, OUTCOME_RECORDS, rows);
  return totals;
}
