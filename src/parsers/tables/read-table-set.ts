// From a set of the project's tables to runs, whether the tables are files, sheets or rows in memory.
import type { TableFile } from "../../io/table/cell-grid.js";
import { InputError } from "../../model/problems.js";
import type { FullRun, Run } from "../../model/run.js";
import { readCounts } from "../counts/read-counts.js";
import { openAccount, type LogAccount } from "../log-account.js";
import type { ReadContext } from "../read-context.js";
import { addAgentScores } from "./agent-scores.js";
import { finishRun } from "./finish-run.js";
import { joinAgents } from "./join-agents.js";
import { readLogOutcomes } from "./log-outcomes.js";
import { describeAgents, readAgentsTable, readRunsTable } from "./optional-tables.js";
import { accountForOutcomes } from "./outcome-account.js";
import { addMinibatchRows, readOutcomes } from "./outcomes-table.js";
import { checkOwnRecord } from "./own-record-columns.js";
import { readProbeTable } from "./probe-table.js";
import { checkTargetSplits, resolveRevisions } from "./resolve-revisions.js";
import { readRevisions, REVISION_RECORDS } from "./revisions-table.js";
import { warnOfOtherRuns } from "./rows-by-run.js";
import { RunDraft } from "./run-draft.js";
import { StudyDraft, type LogFinder } from "./study-draft.js";
import { checkRowLineage } from "./table-lineage.js";
import type { TableName } from "./table-specs.js";
import { readTasksTable, warnOfUndescribed } from "./tasks-table.js";

export interface TableSet {
  /** What to call a run that the tables don't name. */
  name: string;
  tables: Partial<Record<TableName, TableFile>>;
  /** Makes the error for a table that is needed and absent. */
  missing: (table: TableName, cure: string) => InputError;
}

/** Where a set of tables lies. */
export interface Surroundings {
  /** Names the set as a whole in messages. */
  place: string;
  findLogs: LogFinder;
}

export async function readTableSet(
  set: TableSet,
  surroundings: Surroundings,
  context: ReadContext,
): Promise<Run[]> {
  const { counts, revisions, outcomes } = set.tables;
  if (counts && !revisions && !outcomes) return readCounts(counts, set.name, context);
  if (counts) {
    context.warn(
      "unused-file",
      "The counts were not read, since the full tables beside them were. To analyse the " +
        "counts, give them as an input by themselves.",
      counts.label,
    );
  }
  if (!revisions && context.parents) return [await readParentTables(set, surroundings, context)];
  return readFullTables(set, surroundings, context);
}

/** Reads revisions and their outcomes, which come from a table, from harness logs, or from both. */
async function readFullTables(
  { name, tables, missing }: TableSet,
  { place, findLogs }: Surroundings,
  context: ReadContext,
): Promise<FullRun[]> {
  const { revisions, outcomes, runs, agents, tasks } = tables;
  if (!revisions) throw missing("revisions", "Add it, with a row for each attempt.");
  const study = new StudyDraft(context);
  const account = openAccount(context, place);
  const header = await readRevisions(study, account, revisions, name);
  if (runs) await readRunsTable(study, account, runs);
  if (agents) await readAgentsTable(study, account, agents);
  const drafts = [...study.drafts.values()];
  const hasScores = drafts.some(({ agentRows }) => agentRows.some(({ score }) => score));
  if (
    !outcomes &&
    !hasScores &&
    !drafts.some(({ header }) => header.metric) &&
    study.logRows.length === 0
  ) {
    throw missing(
      "outcomes",
      "Add it, or name each agent's log in an agents table, or give its score there.",
    );
  }
  if (outcomes) await readOutcomes(study, account, outcomes);
  await readLogOutcomes(study, findLogs);
  settleAgents(study, account, revisions.label);
  if (agents) addAgentScores(study, agents.label);

  const outcomesFile = (outcomes ?? agents!).label;
  // A run that names its metric may have crashed every time, and is then described as such.
  if (drafts.every(({ evaluated, header }) => evaluated.size === 0 && !header.metric)) {
    throw new InputError(outcomesFile, "it gives no score for any run.", "Add the scores.");
  }
  for (const draft of drafts) {
    checkRowLineage(draft, header);
    checkOwnRecord(draft, context.warn);
    resolveRevisions(draft, header, context.warn);
  }
  if (tables.probe) await readProbeTable(study, account, tables.probe);
  if (tasks) await describeTasks(study, account, tasks);
  for (const draft of drafts) checkTargetSplits(draft, header);
  return drafts.map((draft) => {
    const run = finishRun(draft, outcomesFile, context.warn);
    account.used(REVISION_RECORDS, run.revisions.length);
    accountForOutcomes(draft, run, account);
    return run;
  });
}

/** Reads outcomes without revisions, as they are before a study begins. */
async function readParentTables(
  { name, tables }: TableSet,
  { place, findLogs }: Surroundings,
  context: ReadContext,
): Promise<FullRun> {
  const { study, draft } = startWithParents(name, context);
  const account = openAccount(context, place);
  if (tables.agents) await readAgentsTable(study, account, tables.agents);
  if (tables.outcomes) await readOutcomes(study, account, tables.outcomes);
  await readLogOutcomes(study, findLogs);
  settleAgents(study, account, place);
  if (tables.tasks) await describeTasks(study, account, tables.tasks);
  // Without revisions, an agent that is no parent is not worth a warning.
  for (const id of draft.builder.agents.keys()) draft.named.add(id);
  for (const { child } of draft.minibatchRows) draft.named.add(child);
  const run = finishRun(draft, place, context.warn);
  accountForOutcomes(draft, run, account);
  return run;
}

/** Gives each agent one spelling, and then adds the rows that had to wait for that. */
function settleAgents(study: StudyDraft, account: LogAccount, place: string): void {
  for (const draft of study.drafts.values()) {
    joinAgents(draft, place, study.context.warn);
    addMinibatchRows(draft);
  }
  describeAgents(study, account);
}

async function describeTasks(
  study: StudyDraft,
  account: LogAccount,
  table: TableFile,
): Promise<void> {
  const { warn } = study.context;
  const read = await readTasksTable(study, account, table);
  const tasks = [...study.drafts.values()].flatMap(({ builder }) => builder.tasks);
  warnOfOtherRuns(read.otherRuns, table.label, warn);
  warnOfUndescribed(tasks, read, table.label, warn);
}

/** Starts a study of one run, in which the context's parents stand in for what revisions would name. */
export function startWithParents(
  name: string,
  context: ReadContext,
): { study: StudyDraft; draft: RunDraft } {
  const study = new StudyDraft(context);
  const draft = new RunDraft(name);
  for (const parent of context.parents!) draft.named.add(parent);
  study.drafts.set(name, draft);
  return { study, draft };
}
