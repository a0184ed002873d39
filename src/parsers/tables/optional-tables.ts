// The optional tables that describe runs and agents, and what `tasks` shares with `outcomes`.
import type { TableFile } from "../../io/table/cell-grid.js";
import type { Column, Row } from "../../io/table/column.js";
import type { Header } from "../../io/table/header.js";
import { modesIn } from "../../model/failure-modes.js";
import type { AgentDraft } from "../../model/run-builder.js";
import type { Task } from "../../model/run.js";
import { quote } from "../../model/text.js";
import type { LogAccount } from "../log-account.js";
import { holdScore } from "./agent-scores.js";
import { UNNAMED_AGENT } from "./outcome-account.js";
import { readRowsByRun, warnOfOtherRuns, type RunRowReader } from "./rows-by-run.js";
import type { RunDraft } from "./run-draft.js";
import { readRunInfo } from "./run-info.js";
import type { StudyDraft } from "./study-draft.js";
import { AGENTS, RUNS, type ColumnName } from "./table-specs.js";

const RUN_RECORDS = "runs";
const AGENT_RECORDS = "rows of agents";

export async function readRunsTable(
  study: StudyDraft,
  account: LogAccount,
  table: TableFile,
): Promise<void> {
  const otherRuns = await readRowsByRun(study, account, {
    table,
    spec: RUNS,
    kind: RUN_RECORDS,
    start: (header) => runsReader(header, table.label, account),
  });
  warnOfOtherRuns(otherRuns, table.label, study.context.warn);
}

function runsReader(
  { columns }: Header<ColumnName<typeof RUNS>>,
  file: string,
  account: LogAccount,
): RunRowReader {
  const rowOf = new Map<string, number>();
  return {
    read(row, runs) {
      const name = columns.run.requiredText(row);
      if (rowOf.has(name)) {
        const problem = `the run ${quote(name)} is already in row ${rowOf.get(name)}.`;
        throw columns.run.error(row, problem, "Keep one row for each run.");
      }
      rowOf.set(name, row.number);
      const stated = {
        ...readRunInfo(columns, row),
        parentRule: columns.parent_rule.text(row),
        baseline: columns.baseline.text(row),
        seed: columns.seed_agent.id(row),
        best: columns.best_agent.id(row),
        totalSpent: columns.total_spent.amount(row),
        costUnit: columns.cost_unit.text(row),
        metric: columns.metric.text(row),
        lowerIsBetter: columns.lower_is_better.flag(row),
        directionInferred: columns.direction_inferred.flag(row) || undefined,
        parentsInferred: columns.parents_inferred.flag(row) || undefined,
        lostAttempts: columns.lost_attempts.whole(row),
        attemptsUnknown: columns.attempts_unknown.flag(row) || undefined,
        scoresAveraged: columns.scores_averaged.flag(row) || undefined,
        scoredTasksShown: columns.scored_tasks_shown.flag(row) || undefined,
        sameTasks: columns.same_tasks.flag(row),
        poolByCause: columns.pool_by_cause.flag(row),
        repeatsOrdered: columns.repeats_ordered.flag(row) ?? true,
      };
      for (const draft of runs) {
        Object.assign(draft.header, stated);
        draft.runRow = { file, number: row.number, columns };
      }
      account.used(RUN_RECORDS);
    },
  };
}

/** Notes the logs that the rows name. The rest of a row waits for `describeAgents`. */
export async function readAgentsTable(
  study: StudyDraft,
  account: LogAccount,
  table: TableFile,
): Promise<void> {
  const otherRuns = await readRowsByRun(study, account, {
    table,
    spec: AGENTS,
    kind: AGENT_RECORDS,
    start: (header) => ({ read: (row, runs) => addAgentRow(study, header, row, runs) }),
  });
  warnOfOtherRuns(otherRuns, table.label, study.context.warn);
}

function addAgentRow(
  study: StudyDraft,
  header: Header<ColumnName<typeof AGENTS>>,
  row: Row,
  runs: readonly RunDraft[],
): void {
  const { columns } = header;
  const id = columns.agent.requiredText(row);
  const submitted = columns.submitted.whole(row);
  const scanned = columns.scanned.text(row);
  const spent = columns.spent.amount(row);
  const code = columns.code.text(row);
  const describe = (agent: AgentDraft): void => {
    agent.submitted = agreed(agent.submitted, submitted, id, columns.submitted, row);
    agent.spent = agreed(agent.spent, spent, id, columns.spent, row);
    if (code) agent.code = agreed(agent.code, code, id, columns.code, row);
    if (scanned) agent.scanned = modesIn(scanned);
  };
  const drafts = study.ownersOf(id, runs, columns.run, row);
  const agentRow = { agent: id, number: row.number, describe, score: holdScore(header, row) };
  for (const draft of drafts) draft.agentRows.push({ ...agentRow });

  const log = columns.log.text(row);
  if (log === undefined) return;
  for (const draft of drafts) draft.sharing.add(id);
  study.logRows.push({
    agent: id,
    drafts,
    log,
    scoring: columns.scoring.text(row),
    split: columns.split.text(row),
    metric: columns.metric.text(row),
    repeat: columns.repeat.text(row),
    error: (problem, cure) => columns.log.error(row, problem, cure),
  });
}

/** Gives the agents that revisions name what the rows of `agents` say of them. */
export function describeAgents({ drafts }: StudyDraft, account: LogAccount): void {
  const usedRows = new Set<number>();
  const unusedRows = new Set<number>();
  for (const { agentRows, named, listed, builder, header } of drafts.values()) {
    for (const { agent, number, describe } of agentRows) {
      if (!named.has(agent) && agent !== header.seed) {
        unusedRows.add(number);
        continue;
      }
      listed.add(agent);
      describe(builder.agent(agent));
      usedRows.add(number);
    }
  }
  for (const number of usedRows) unusedRows.delete(number);
  if (usedRows.size > 0) account.used(AGENT_RECORDS, usedRows.size);
  account.leftOut(AGENT_RECORDS, UNNAMED_AGENT, unusedRows.size);
}

/** Takes a task's category and split from a row of `tasks` or of `outcomes`. */
export function describeTask(
  task: Task,
  columns: Record<"category" | "split", Column>,
  row: Row,
): void {
  for (const key of ["category", "split"] as const) {
    task[key] = agreed(task[key], columns[key].text(row), task.id, columns[key], row);
  }
}

/** The value that either of two rows gives. Two different values are refused. */
export function agreed<T extends string | number>(
  earlier: T | undefined,
  later: T | undefined,
  subject: string,
  column: Column,
  row: Row,
): T | undefined {
  if (earlier === undefined || later === undefined || earlier === later) return earlier ?? later;
  throw column.error(
    row,
    `${quote(subject)} has ${quote(String(later))} here, but ${quote(String(earlier))} in another row.`,
    /split/i.test(column.header)
      ? "A task can't be in two splits: give it one."
      : "Make them agree.",
  );
}
