// Outcomes from the harness logs that the agents table names.
import { distinct, groupBy } from "../../model/collections.js";
import { ERROR_MODE } from "../../model/failure-modes.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { Task } from "../../model/run.js";
import { quote } from "../../model/text.js";
import type { HarnessLog } from "../harness/harness-log.js";
import { metricsOf, scoresOf, type ScoredEvaluation } from "../harness/log-scores.js";
import type { ReadContext } from "../read-context.js";
import type { RunDraft } from "./run-draft.js";
import type { LogFinder, LogRow, StudyDraft } from "./study-draft.js";

/** An evaluation, with the log that holds it and the row of `agents` that names the log. */
interface LoggedOutcome extends ScoredEvaluation {
  file: string;
  row: LogRow;
  /** The row's repeat, and then the repeat within the log. */
  repeatLabel: string;
}

export async function readLogOutcomes(study: StudyDraft, findLogs: LogFinder): Promise<void> {
  const outcomesByLog: LoggedOutcome[][] = [];
  for (const row of study.logRows) {
    for (const log of await findLogs(row)) outcomesByLog.push(outcomesIn(log, row, study.context));
  }
  const outcomes = outcomesByLog.flat();
  warnOfOtherDocuments(outcomes, study.context.warn);
  for (const draft of study.drafts.values()) {
    const runOutcomes = outcomes.filter(({ row }) => row.drafts.includes(draft));
    for (const [agent, agentOutcomes] of groupBy(runOutcomes, ({ row }) => row.agent)) {
      addOutcomes(draft, agent, agentOutcomes);
    }
  }
}

function outcomesIn(log: HarnessLog, row: LogRow, context: ReadContext): LoggedOutcome[] {
  // A scoring named after one of the log's metrics means that metric.
  const metric = row.metric ?? metricsOf(log).find((name) => name === row.scoring);
  const { scored, summary } = scoresOf(log, metric ? [metric] : context.metrics, context.warn);
  context.logs.push({ ...summary, agent: row.agent });
  return scored.map((evaluation) => ({
    ...evaluation,
    scoring: scoringOf(evaluation, row, summary.scorings),
    file: log.file,
    row,
    repeatLabel: [row.repeat, evaluation.repeat].filter(Boolean).join("."),
  }));
}

/** The row's scoring names the whole log, so it goes in front of the log's filter, unless it is one. */
function scoringOf(
  evaluation: ScoredEvaluation,
  row: LogRow,
  filters: readonly string[] = [],
): string | undefined {
  if (row.scoring !== undefined && filters.includes(row.scoring)) return evaluation.scoring;
  return [row.scoring, evaluation.scoring].filter(Boolean).join("/") || undefined;
}

function addOutcomes(draft: RunDraft, agent: string, outcomes: LoggedOutcome[]): void {
  const { builder, evaluated } = draft;
  const scorings = distinct(outcomes.map((outcome) => outcome.scoring));
  const scoringsAreFilters =
    scorings.length > 0 && outcomes.every(({ row }) => row.scoring === undefined);
  const added = new Map<string, LoggedOutcome>();
  for (const outcome of outcomes) {
    const taskIndex = builder.task(outcome.task);
    describeLoggedTask(builder.tasks[taskIndex]!, outcome);
    if (!Number.isNaN(outcome.score)) evaluated.add(agent);

    // A task with one filter has the same score under each filter of the agent's other tasks.
    const servesEveryScoring = scoringsAreFilters && outcome.scoring === undefined;
    for (const scoring of servesEveryScoring ? scorings : [outcome.scoring]) {
      const key = JSON.stringify([outcome.task, scoring, outcome.repeatLabel]);
      const earlier = added.get(key);
      if (earlier) {
        refuseDisagreement(earlier, outcome);
        continue;
      }
      added.set(key, outcome);
      builder.agent(agent).outcomes.push({
        task: taskIndex,
        score: outcome.score,
        scoring: builder.label(scoring),
        repeat: builder.label(outcome.repeatLabel),
        mode: builder.label(outcome.errored ? ERROR_MODE : outcome.mode),
      });
    }
  }
}

/** The log gives a task its category, and the row of `agents` gives it its split. */
function describeLoggedTask(task: Task, { category, row }: LoggedOutcome): void {
  task.category ??= category;
  if (row.split === undefined) return;
  task.split ??= row.split;
  if (task.split === row.split) return;
  throw row.error(
    `the task ${quote(task.id)} is in two splits: ${quote(row.split)} here, and ${quote(task.split)}.`,
    "Give each task one split, and tasks of different splits different ids.",
  );
}

function refuseDisagreement(earlier: LoggedOutcome, later: LoggedOutcome): void {
  if (Object.is(earlier.score, later.score) && earlier.fingerprint === later.fingerprint) return;
  throw new InputError(
    later.file,
    `it and ${earlier.file} disagree about ${quote(later.row.agent)} on the task ${quote(later.task)}.`,
    "Keep one of them, or give each its own row of the agents table, with a repeat or a scoring.",
  );
}

/** Warns once for each log in which an id stands for another document than in an earlier log. */
function warnOfOtherDocuments(outcomes: readonly LoggedOutcome[], warn: Warn): void {
  const firstByTask = new Map<string, LoggedOutcome>();
  const reportedFiles = new Set<string>();
  for (const outcome of outcomes) {
    if (outcome.fingerprint === undefined) continue;
    const first = firstByTask.get(outcome.task) ?? outcome;
    firstByTask.set(outcome.task, first);
    if (first.fingerprint === outcome.fingerprint || reportedFiles.has(outcome.file)) continue;
    reportedFiles.add(outcome.file);
    warn(
      "log-other-documents",
      "Two logs have different documents under one id, so comparing them may be meaningless. " +
        "Evaluate all agents on the same data, in the same order.",
      `${outcome.file} (${quote(outcome.task)}, unlike ${first.file})`,
    );
  }
}
