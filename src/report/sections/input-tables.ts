// What was read: the runs, and the harness logs that their outcomes came from.
import type { PassRules } from "../../model/options.js";
import type { RunSummary } from "../../engine/inventory.js";
import { distinct, groupBy } from "../../model/collections.js";
import type { LogSummary } from "../../model/log-summary.js";
import { listOf } from "../../model/text.js";
import type { Cell, Table } from "../document.js";
import { amountText, cell, rate } from "../number-text.js";
import { runLabel } from "../row-labels.js";
import { pathLabeller } from "../path-labels.js";

export function runsTable(runs: readonly RunSummary[]): Table {
  if (runs.length > 0 && runs.every(({ oneScore }) => oneScore)) return oneScoreRunsTable(runs);
  return {
    type: "table",
    id: "runs",
    title: "What was read",
    headers: [
      "Run",
      "Format",
      "Draw",
      "Attempts",
      "Viable",
      "Tasks",
      "Categories",
      "Outcomes",
      "Errored",
    ],
    labelColumns: 3,
    rows: runs.map((run) => [
      runLabel(run, runs.length),
      run.format,
      drawLabel(run),
      cell(run.attempts),
      cell(run.viable),
      cell(run.contents?.tasks),
      cell(run.contents?.categories),
      cell(run.contents?.outcomes),
      cell(run.contents?.errored),
    ]),
    notes: notesOnRuns(runs),
  };
}

/** A column that no run fills is left out. */
function oneScoreRunsTable(runs: readonly RunSummary[]): Table {
  const columns: [header: string, cellOf: (run: RunSummary) => Cell][] = [
    ["Run", (run) => runLabel(run, runs.length)],
    ["Format", ({ format }) => format],
    ["Score", ({ metric }) => metric],
    ["Better", ({ rules }) => (rules?.lowerIsBetter ? "lower" : "higher")],
    ["Attempts", ({ attempts }) => cell(attempts)],
    ["Viable", ({ viable }) => cell(viable)],
    ["Lost", ({ lostAttempts }) => cell(lostAttempts)],
    ["Scores", ({ contents }) => cell(contents?.outcomes)],
    ["Cost", (run) => cell(run.totalSpent, (spent) => amountText(spent, run.costUnit))],
  ];
  const filled = columns.filter(([, cellOf]) => runs.some((run) => cellOf(run) !== undefined));
  return {
    type: "table",
    id: "runs",
    title: "What was read",
    headers: filled.map(([header]) => header),
    labelColumns: 4,
    rows: runs.map((run) => filled.map(([, cellOf]) => cellOf(run))),
    notes: notesOnRuns(runs),
  };
}

function drawLabel({ draw, drawAssumed, probed }: RunSummary): string {
  if (probed) return `${draw}, probed`;
  return drawAssumed ? `${draw} (assumed)` : draw;
}

/** Each note appears once, after the names of its runs unless it holds for all of them. */
function notesOnRuns(runs: readonly RunSummary[]): string[] {
  const notes = runs.flatMap((run) => notesOnRun(run).map((text) => ({ text, run: run.run })));
  return [...groupBy(notes, ({ text }) => text)].map(([text, sameNotes]) => {
    const names = sameNotes.map(({ run }) => run);
    return names.length === runs.length ? text : `${listOf(names)}: ${text}`;
  });
}

function notesOnRun(run: RunSummary): string[] {
  const { oneScore, note, parentRule, baseline } = run;
  const notes = [
    ...(oneScore ? notesOnOneScore(run) : notesOnTasks(run)),
    parentRule && `The parent rule is "${parentRule}".`,
    baseline && `It is the baseline "${baseline}".`,
    note,
  ];
  return notes.filter((text) => typeof text === "string");
}

function notesOnOneScore({ rules, contents }: RunSummary): string[] {
  if (!contents?.repeated) return [];
  const isFirst = rules?.repeats === "first";
  return [
    isFirst
      ? "Of an agent's repeated scores, the first is taken."
      : "An agent's repeated scores are averaged.",
  ];
}

function notesOnTasks({ rules, contents }: RunSummary): string[] {
  const notes = [
    rules && thresholdNote(rules),
    rules?.scoring && `The scoring is "${rules.scoring}".`,
    rules?.pool &&
      `The pool is taken ${rules.pool.replace("-", " ")} patches, which may not be what targets were drawn from.`,
    rules?.parentScores === "minibatches" &&
      "Under screening, a parent's scores are taken from its other minibatches.",
    rules?.errors === "fail" && "Errored tasks count as failures where the input names them.",
    contents?.graded && "Some scores are graded, so the verdicts come from the scores.",
    contents?.repeated && `Repeated evaluations are combined by the rule "${rules?.repeats}".`,
  ];
  return notes.filter((text) => typeof text === "string");
}

function thresholdNote({ passAt, lowerIsBetter, minimize }: PassRules): string {
  if (lowerIsBetter) return `Lower scores are better, and a task passes at ${passAt} or less.`;
  const note = `A task passes at a score of ${passAt}.`;
  return minimize ? `${note} Lower scores are better under ${minimize}.` : note;
}

/** One table, or none if there are no logs. */
export function logsTables(logs: readonly LogSummary[] = []): Table[] {
  if (logs.length === 0) return [];
  const labelOf = pathLabeller(logs.map(({ file }) => file));
  const table: Table = {
    type: "table",
    id: "logs",
    title: "Harness logs",
    headers: [
      "File",
      "Agent",
      "Harness",
      "Model",
      "Metric",
      "First task",
      "Tasks",
      "Scores",
      "Passed",
      "Errored",
      "Mean",
      "The log states",
    ],
    labelColumns: 6,
    rows: logs.map((log) => [labelOf(log.file), ...logCells(log)]),
    notes: notesOnLogs(logs),
  };
  const hasAgents = logs.some((log) => log.agent !== undefined);
  const named = hasAgents ? table : withoutLabelColumn(table, "Agent");
  return [hasSeveralModels(logs) ? named : withoutLabelColumn(named, "Model")];
}

function hasSeveralModels(logs: readonly LogSummary[]): boolean {
  return distinct(logs.map((log) => log.model)).length > 1;
}

function logCells(log: LogSummary): Cell[] {
  return [
    log.agent,
    log.harness,
    log.model,
    log.metric,
    log.firstTask,
    cell(log.tasks),
    cell(log.outcomes),
    cell(log.passed),
    cell(log.errored),
    cell(log.mean, rate),
    statedTotal(log),
  ];
}

function statedTotal({ stated }: LogSummary): string | undefined {
  if (!stated) return undefined;
  return stated.passed === undefined ? `mean ${rate(stated.mean!)}` : `${stated.passed} passed`;
}

function notesOnLogs(logs: readonly LogSummary[]): string[] {
  const notes = ["Passed: scores of 1 or more."];
  const scorings = distinct(logs.flatMap((log) => log.scorings ?? []));
  if (scorings.length > 0) {
    notes.push(`Filters are scorings (${listOf(scorings)}); totals are for each log's first.`);
  }
  if (hasSeveralModels(logs) && logs.every((log) => log.agent === undefined)) {
    notes.push("Where one path holds several models, the agents table picks one as path#model.");
  }
  return notes;
}

function withoutLabelColumn(table: Table, header: string): Table {
  const column = table.headers.indexOf(header);
  return {
    ...table,
    headers: table.headers.toSpliced(column, 1),
    labelColumns: table.labelColumns - 1,
    rows: table.rows.map((row) => row.toSpliced(column, 1)),
  };
}
