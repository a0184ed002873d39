// Outcomes without revisions, as they are before a study begins.
import { basename, dirname, resolve } from "node:path";
import { InputError } from "../../model/problems.js";
import type { FullRun } from "../../model/run.js";
import { openFolder } from "../../node/folder-source.js";
import type { Source } from "../../io/source.js";
import type { ReadContext } from "../parser.js";
import { finishRun } from "./assemble.js";
import { readAgentsTable, readTasksTable } from "./attributes.js";
import { RunDraft, Study } from "./draft.js";
import { readLogs } from "./logs.js";
import { readOutcomes } from "./outcomes.js";
import type { TableSet } from "./table-set.js";

function start(
  name: string,
  source: Source,
  folder: string,
  context: ReadContext,
): [Study, RunDraft] {
  const study = new Study(source, folder, context);
  const draft = new RunDraft(name);
  for (const parent of context.parents!) draft.named.add(parent);
  study.drafts.set(name, draft);
  return [study, draft];
}

export async function readParents(
  { name, tables }: TableSet,
  source: Source,
  folder: string,
  context: ReadContext,
): Promise<FullRun> {
  const [study, draft] = start(name, source, folder, context);
  if (tables.agents) await readAgentsTable(study, tables.agents);
  if (tables.outcomes) await readOutcomes(study, tables.outcomes);
  await readLogs(study);
  if (tables.tasks) await readTasksTable(study, tables.tasks);
  // Other agents' outcomes are of no concern yet.
  for (const id of draft.builder.agents.keys()) draft.named.add(id);
  return finishRun(draft, source.label(folder), context.warn);
}

/** A harness's log by itself is the one parent's. */
export async function readParentLog(path: string, context: ReadContext): Promise<FullRun> {
  const error = (problem: string, cure: string): InputError => new InputError(path, problem, cure);
  if (context.parents!.length > 1)
    throw error(
      "a log has one agent's scores.",
      "Name one parent, or each one's log in agents.csv.",
    );
  const log = basename(resolve(path));
  const [study, draft] = start(log, openFolder(dirname(resolve(path))), "", context);
  study.logRows.push({ agent: context.parents![0]!, drafts: [draft], log, error });
  await readLogs(study);
  return finishRun(draft, path, context.warn);
}
