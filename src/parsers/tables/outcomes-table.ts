import type { TableFile } from "../../io/table/cell-grid.js";
import type { Column, Row } from "../../io/table/column.js";
import { expectingOnly, missingColumns, warnOfUnused, type Header } from "../../io/table/header.js";
import { readTable } from "../../io/table/table.js";
import { ERROR_MODE } from "../../model/failure-modes.js";
import { checkLimit, LIMITS } from "../../model/limits.js";
import type { OutcomeBuffer } from "../../model/outcome-buffer.js";
import type { InputError } from "../../model/problems.js";
import { LABEL_COLUMNS } from "../../model/run.js";
import { describeTask } from "./optional-tables.js";
import type { RunDraft } from "./run-draft.js";
import type { StudyDraft } from "./study-draft.js";
import { OUTCOMES, type ColumnName } from "./table-specs.js";

type OutcomesHeader = Header<ColumnName<typeof OUTCOMES>>;
type RowReader = (row: Row) => void;

/** The columns that say more of an outcome than its agent, task and score. */
const DETAIL_COLUMNS = [...LABEL_COLUMNS, "weight", "category", "split"] as const;

/** Reads `outcomes`, whether it is long or wide. */
export async function readOutcomes(study: StudyDraft, table: TableFile): Promise<void> {
  await readTable(table, OUTCOMES, study.context, (header) => {
    const { agent, score } = header.columns;
    if (agent.present && score.present) return longReader(study, header);
    if (agent.present || score.present) throw incompleteHeader(header);
    return wideReader(study, header);
  });
}

/** A long table has a row for each outcome. */
function longReader(study: StudyDraft, header: OutcomesHeader): RowReader {
  warnOfUnused(header, study.context);
  const { agent, score } = header.columns;
  const collector = new OutcomeCollector(study, header);
  return (row) => collector.add(row, agent.requiredText(row), score);
}

/** A wide table has a row for each task, and a column of scores for each agent. */
function wideReader(study: StudyDraft, header: OutcomesHeader): RowReader {
  const drafts = [...study.drafts.values()];
  const isAgent = (column: Column): boolean => drafts.some(({ named }) => named.has(column.header));
  const agentColumns = header.others.filter(isAgent);
  if (agentColumns.length === 0) throw incompleteHeader(header);
  const unused = header.others.filter((column) => !isAgent(column));
  // With either of these columns, the table would no longer be wide.
  const wideHeader = expectingOnly(header, (name) => name !== "agent" && name !== "score");
  warnOfUnused(
    { ...wideHeader, others: unused },
    study.context,
    "If one holds an agent's scores, spell its header as the revisions table spells the agent.",
  );

  const collector = new OutcomeCollector(study, header);
  return (row) => {
    header.columns.task.refuseSummary(row);
    for (const column of agentColumns) {
      if (!Number.isNaN(column.score(row))) collector.add(row, column.header, column);
    }
  };
}

function incompleteHeader({ file, columns, others }: OutcomesHeader): InputError {
  const missing = (["agent", "score"] as const).filter((name) => !columns[name].present);
  const known = Object.values(columns).filter((column) => column.present);
  const headers = [...known, ...others].map((column) => column.header);
  return missingColumns(file, missing, headers);
}

/** Consecutive outcomes of one agent in one run. */
interface Stretch {
  run: string | undefined;
  agent: string;
  owners: RunDraft[];
  /** Set once the stretch's further outcomes need nothing but to be stored here. */
  buffer: OutcomeBuffer | undefined;
}

/**
 * Adds each outcome to the runs that it belongs to. This runs millions of times, and an agent's
 * rows usually come together, so whatever depends on the agent alone is done once for a stretch.
 */
class OutcomeCollector {
  private readonly describesTasks: boolean;
  private readonly hasDetails: boolean;
  private stretch: Stretch | undefined;
  private outcomes = 0;

  constructor(
    private readonly study: StudyDraft,
    private readonly header: OutcomesHeader,
  ) {
    const { columns } = header;
    this.describesTasks = columns.category.present || columns.split.present;
    this.hasDetails = DETAIL_COLUMNS.some((name) => columns[name].present);
  }

  add(row: Row, agent: string, scoreColumn: Column): void {
    const { file, columns } = this.header;
    this.outcomes++;
    if (this.outcomes > LIMITS.outcomes.most) checkLimit("outcomes", this.outcomes, file);
    const stretch = this.stretchOf(row, agent);
    const { owners, buffer } = stretch;
    const task = columns.task.requiredText(row);
    const score = scoreColumn.score(row);
    if (buffer) {
      buffer.push({ task: owners[0]!.builder.task(task), score, row: row.number });
      return;
    }
    for (const draft of owners) this.addWithDetails(draft, row, agent, task, score);
    // The first score has marked the agent as evaluated, which is all that a bare row can change.
    if (!this.hasDetails && owners.length === 1 && !Number.isNaN(score)) {
      stretch.buffer = owners[0]!.builder.agent(agent).outcomes;
    }
  }

  private stretchOf(row: Row, agent: string): Stretch {
    const { file, columns } = this.header;
    const run = columns.run.text(row);
    if (this.stretch?.agent !== agent || this.stretch.run !== run) {
      const owners = this.study.ownersOf(agent, columns.run, row, file);
      this.stretch = { run, agent, owners, buffer: undefined };
    }
    return this.stretch;
  }

  private addWithDetails(
    { builder, evaluated }: RunDraft,
    row: Row,
    agent: string,
    task: string,
    score: number,
  ): void {
    const { columns } = this.header;
    const mode = columns.mode.text(row);
    const screening = columns.screening.text(row);
    const taskIndex = builder.task(task);
    if (this.describesTasks) describeTask(builder.tasks[taskIndex]!, columns, row);
    if (screening === undefined && !Number.isNaN(score)) evaluated.add(agent);
    builder.agent(agent).outcomes.push({
      task: taskIndex,
      score,
      row: row.number,
      weight: columns.weight.amount(row),
      repeat: builder.label(columns.repeat.text(row)),
      scoring: builder.label(columns.scoring.text(row)),
      screening: builder.label(screening),
      mode: builder.label(mode?.toLowerCase() === ERROR_MODE ? ERROR_MODE : mode),
      cause: builder.label(columns.cause.text(row)),
    });
  }
}
