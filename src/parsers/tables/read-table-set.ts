// From a set of the project's tables to runs, whether the tables are files, sheets or rows in memory.
import type { TableFile } from "../../io/table/cell-grid.js";
import { InputError } from "../../model/problems.js";
import type { FullRun, Run } from "../../model/run.js";
import { readCounts } from "../counts/read-counts.js";
import type { ReadContext } from "../read-context.js";
import { finishRun } from "./finish-run.js";
import { readLogOutcomes } from "./log-outcomes.js";
import { readAgentsTable, readRunsTable, readTasksTable } from "./optional-tables.js";
import { readOutcomes } from "./outcomes-table.js";
import { checkTargetSplits, resolveRevisions } from "./resolve-revisions.js";
import { readRevisions } from "./revisions-table.js";
import { RunDraft } from "./run-draft.js";
import { StudyDraft, type LogFinder } from "./study-draft.js";
import { checkLineage } from "./table-lineage.js";
import type { TableName } from "./table-specs.js";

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
  { findLogs }: Surroundings,
  context: ReadContext,
): Promise<FullRun[]> {
  const { revisions, outcomes, runs, agents, tasks } = tables;
  if (!revisions) throw missing("revisions", "Add it, with a row for each attempt.");
  const study = new StudyDraft(context);
  const header = await readRevisions(study, revisions, name);
  if (runs) await readRunsTable(study, runs);
  if (agents) await readAgentsTable(study, agents);
  if (!outcomes && study.logRows.length === 0) {
    throw missing("outcomes", "Add it, or name each agent's log in an agents table.");
  }
  if (outcomes) await readOutcomes(study, outcomes);
  await readLogOutcomes(study, findLogs);

  const drafts = [...study.drafts.values()];
  const outcomesFile = (outcomes ?? agents!).label;
  if (drafts.every(({ evaluated }) => evaluated.size === 0)) {
    throw new InputError(outcomesFile, "it gives no score for any run.", "Add the scores.");
  }
  for (const draft of drafts) {
    checkLineage(draft, header);
    resolveRevisions(draft, header, context.warn);
  }
  if (tasks) await readTasksTable(study, tasks);
  for (const draft of drafts) checkTargetSplits(draft, header);
  return drafts.map((draft) => finishRun(draft, outcomesFile, context.warn));
}

/** Reads outcomes without revisions, as they are before a study begins. */
async function readParentTables(
  { name, tables }: TableSet,
  { place, findLogs }: Surroundings,
  context: ReadContext,
): Promise<FullRun> {
  const { study, draft } = startWithParents(name, context);
  if (tables.agents) await readAgentsTable(study, tables.agents);
  if (tables.outcomes) await readOutcomes(study, tables.outcomes);
  await readLogOutcomes(study, findLogs);
  if (tables.tasks) await readTasksTable(study, tables.tasks);
  // Without revisions, an agent that is no parent is not worth a warning.
  for (const id of draft.builder.agents.keys()) draft.named.add(id);
  return finishRun(draft, place, context.warn);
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
