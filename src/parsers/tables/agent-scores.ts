// The scores in `agents`, for a run whose agents have one score each and no tasks.
import type { Row } from "../../io/table/column.js";
import type { Header } from "../../io/table/header.js";
import { HELD_OUT_NAME } from "../../model/held-out-scores.js";
import { quote } from "../../model/text.js";
import type { RunDraft, ScoreRow } from "./run-draft.js";
import type { StudyDraft } from "./study-draft.js";
import type { AGENTS, ColumnName } from "./table-specs.js";

type AgentsHeader = Header<ColumnName<typeof AGENTS>>;

/** The row is read later, since a run with outcomes may keep anything in a column of this name. */
export function holdScore({ columns }: AgentsHeader, row: Row): ScoreRow | undefined {
  if (!columns.score.present) return undefined;
  return { columns, row: { ...row, cells: [...row.cells] } };
}

/** Call this once each agent has one spelling. A run with outcomes takes these scores only if it names its metric. */
export function addAgentScores({ drafts, context }: StudyDraft, file: string): void {
  for (const draft of drafts.values()) {
    if (!draft.agentRows.some(({ score }) => score && isFilled(score))) continue;
    if (draft.evaluated.size === 0 || draft.header.metric !== undefined) {
      addScoresOf(draft);
      continue;
    }
    context.warn(
      "unused-column",
      'The column "score" of the agents table was not read, since the run has outcomes on tasks.',
      file,
    );
  }
}

function isFilled({ columns, row }: ScoreRow): boolean {
  return Boolean(row.cells[columns.score.index]?.trim());
}

function addScoresOf({ agentRows, evaluated, builder }: RunDraft): void {
  const firstRows = new Map<string, number>();
  for (const { agent, score } of agentRows) {
    if (!score) continue;
    const { columns, row } = score;
    const value = columns.score.score(row);
    if (Number.isNaN(value)) continue;
    if (columns.scoring.text(row) !== undefined) {
      throw columns.scoring.error(
        row,
        "an agent with no tasks has one score, and so no scorings.",
        "Give each objective a column, and choose one with --column score=NAME.",
      );
    }
    const split = columns.split.text(row);
    const repeat = columns.repeat.text(row);
    const evaluation = JSON.stringify([agent, split, repeat]);
    if (firstRows.has(evaluation)) {
      throw columns.score.error(
        row,
        `${quote(agent)} already has a score in row ${firstRows.get(evaluation)}.`,
        "Number repeated evaluations in a repeat column, and give a held-out score the split test.",
      );
    }
    firstRows.set(evaluation, row.number);
    // Usually only the seed and the best have a held-out score, which says nothing of the edits.
    const afterRun = columns.after_run.flag(row) ?? HELD_OUT_NAME.test(split ?? "");
    if (afterRun && split === undefined) {
      throw columns.after_run.error(
        row,
        "a score from after the run needs a split of its own.",
        "Give it the split test.",
      );
    }
    builder.score(agent, value, { split, repeat, afterRun, row: row.number });
    evaluated.add(agent);
  }
}
