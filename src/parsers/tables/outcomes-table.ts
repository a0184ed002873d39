import type { TableFile } from "../../io/table/cell-grid.js";
import type { Column, Row } from "../../io/table/column.js";
import { expectingOnly, missingColumns, warnOfUnused, type Header } from "../../io/table/header.js";
import { ERROR_MODE } from "../../model/failure-modes.js";
import { checkLimit, LIMITS } from "../../model/limits.js";
import type { OutcomeBuffer, OutcomeRecord } from "../../model/outcome-buffer.js";
import type { InputError } from "../../model/problems.js";
import { LABEL_COLUMNS } from "../../model/run.js";
import type { LogAccount } from "../log-account.js";
import { describeTask } from "./optional-tables.js";
import { EMPTY_SCORE, OUTCOME_RECORDS } from "./outcome-account.js";
import { readRowsByRun, warnOfOtherRuns, type RunRowReader } from "./rows-by-run.js";
import type { RunDraft, Tally } from "./run-draft.js";
import type { StudyDraft } from "./study-draft.js";
import { OUTCOMES, type ColumnName } from "./table-specs.js";

export type OutcomesHeader = Header<ColumnName<typeof OUTCOMES>>;

/** The columns that say more of an outcome than its agent, task and score. */
const DETAIL_COLUMNS = [...LABEL_COLUMNS, "weight", "category", "split"] as const;

export interface OutcomesReading {
  /** Whose the scores are, if the table has no column of agents. */
  onlyAgent?: string;
  /** May refuse a row before it is read. */
  checkRow?: (header: OutcomesHeader, row: Row) => void;
}

/** Reads `outcomes`, whether it is long or wide. */
export async function readOutcomes(
  study: StudyDraft,
  account: LogAccount,
  table: TableFile,
  { onlyAgent, checkRow }: OutcomesReading = {},
): Promise<void> {
  const otherRuns = await readRowsByRun(study, account, {
    table,
    spec: { ...OUTCOMES, isScoreHeader: (header) => study.namingsOf(header).length > 0 },
    kind: OUTCOME_RECORDS,
    start(header) {
      const reader = readerFor(study, account, header, onlyAgent);
      if (!checkRow) return reader;
      return {
        ...reader,
        read(row, runs) {
          checkRow(header, row);
          reader.read(row, runs);
        },
      };
    },
  });
  warnOfOtherRuns(otherRuns, table.label, study.context.warn);
}

function readerFor(
  study: StudyDraft,
  account: LogAccount,
  header: OutcomesHeader,
  onlyAgent: string | undefined,
): RunRowReader {
  const { agent, score } = header.columns;
  if (agent.present && score.present) return longReader(study, header);
  if (onlyAgent !== undefined && score.present) return longReader(study, header, onlyAgent);
  if (agent.present || score.present) throw incompleteHeader(header);
  return wideReader(study, account, header);
}

/** Call this once each child has one spelling. */
export function addMinibatchRows({ builder, minibatchRows }: RunDraft): void {
  for (const { child, outcomes, record } of minibatchRows) {
    outcomes.push({ ...record, screening: builder.label(child) });
  }
}

/** A long table has a row for each outcome. */
function longReader(study: StudyDraft, header: OutcomesHeader, onlyAgent?: string): RunRowReader {
  warnOfUnused(header, study.context);
  const { agent, score } = header.columns;
  const collector = new OutcomeCollector(study, header);
  return {
    read: (row, runs) => collector.add(row, runs, onlyAgent ?? agent.requiredText(row), score),
  };
}

/** A wide table has a row for each task, and a column of scores for each agent. */
function wideReader(study: StudyDraft, account: LogAccount, header: OutcomesHeader): RunRowReader {
  const headers = new Set(header.others.map((column) => column.header));
  // A header can stand for an agent of another spelling only if that agent has no column.
  const isAgent = (column: Column): boolean =>
    study.namingsOf(column.header).some(({ id }) => id === column.header || !headers.has(id));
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
  return {
    recordsInRow: agentColumns.length,
    read(row, runs) {
      header.columns.task.refuseSummary(row);
      let empty = 0;
      for (const column of agentColumns) {
        if (Number.isNaN(column.score(row))) empty++;
        else collector.add(row, runs, column.header, column);
      }
      account.leftOut(OUTCOME_RECORDS, EMPTY_SCORE, empty);
    },
  };
}

function incompleteHeader({ file, columns, cells }: OutcomesHeader): InputError {
  const missing = (["agent", "score"] as const).filter((name) => !columns[name].present);
  return missingColumns(file, missing, cells);
}

/** Where the outcomes go that name one agent and one run, or no run. */
interface Destination {
  runs: readonly RunDraft[];
  agent: string;
  owners: RunDraft[];
  tally: Tally;
  /** Set once further outcomes need nothing but to be stored here. */
  buffer: OutcomeBuffer | undefined;
}

/**
 * Adds each outcome to the runs that it belongs to. This runs millions of times, so whatever depends
 * on the agent alone is done once.
 */
class OutcomeCollector {
  private readonly describesTasks: boolean;
  private readonly hasDetails: boolean;
  private readonly destinations = new Map<readonly RunDraft[], Map<string, Destination>>();
  private latest: Destination | undefined;
  private outcomes = 0;

  constructor(
    private readonly study: StudyDraft,
    private readonly header: OutcomesHeader,
  ) {
    const { columns } = header;
    this.describesTasks = columns.category.present || columns.split.present;
    this.hasDetails = DETAIL_COLUMNS.some((name) => columns[name].present);
  }

  add(row: Row, runs: readonly RunDraft[], agent: string, scoreColumn: Column): void {
    const { file, columns } = this.header;
    this.outcomes++;
    if (this.outcomes > LIMITS.outcomes.most) checkLimit("outcomes", this.outcomes, file);
    const destination = this.destinationOf(row, runs, agent);
    const { owners, buffer, tally } = destination;
    tally.rows++;
    const task = columns.task.requiredText(row);
    const score = scoreColumn.score(row);
    if (buffer) {
      buffer.push({ task: owners[0]!.builder.task(task), score, row: row.number });
      return;
    }
    for (const draft of owners) this.addWithDetails(draft, row, agent, task, score);
    // The first score has marked the agent as evaluated, which is all that a bare row can change.
    if (!this.hasDetails && owners.length === 1 && !Number.isNaN(score)) {
      destination.buffer = owners[0]!.builder.agent(agent).outcomes;
    }
  }

  private destinationOf(row: Row, runs: readonly RunDraft[], agent: string): Destination {
    // An agent's rows usually come together, and comparing is cheaper than hashing.
    if (this.latest?.agent === agent && this.latest.runs === runs) return this.latest;
    if (!this.destinations.has(runs)) this.destinations.set(runs, new Map());
    const byAgent = this.destinations.get(runs)!;
    this.latest = byAgent.get(agent);
    if (!this.latest) {
      this.latest = this.newDestination(row, runs, agent);
      byAgent.set(agent, this.latest);
    }
    return this.latest;
  }

  private newDestination(row: Row, runs: readonly RunDraft[], agent: string): Destination {
    const owners = this.study.ownersOf(agent, runs, this.header.columns.run, row);
    const { tallies } = owners[0]!;
    const tally = tallies.get(agent) ?? { rows: 0, duplicates: 0 };
    tallies.set(agent, tally);
    for (const { sharing } of owners.slice(1)) sharing.add(agent);
    return { runs, agent, owners, tally, buffer: undefined };
  }

  private addWithDetails(
    { builder, evaluated, minibatchRows }: RunDraft,
    row: Row,
    agent: string,
    task: string,
    score: number,
  ): void {
    const { columns } = this.header;
    const mode = columns.mode.text(row);
    const screening = columns.screening.id(row);
    const taskIndex = builder.task(task);
    if (this.describesTasks) describeTask(builder.tasks[taskIndex]!, columns, row);
    if (screening === undefined && !Number.isNaN(score)) evaluated.add(agent);
    const record: OutcomeRecord = {
      task: taskIndex,
      score,
      row: row.number,
      weight: columns.weight.amount(row),
      repeat: builder.label(columns.repeat.text(row)),
      scoring: builder.label(columns.scoring.text(row)),
      mode: builder.label(mode?.toLowerCase() === ERROR_MODE ? ERROR_MODE : mode),
      cause: builder.label(columns.cause.text(row)),
    };
    const { outcomes } = builder.agent(agent);
    if (screening === undefined) outcomes.push(record);
    else minibatchRows.push({ child: screening, outcomes, record });
  }
}
