import { InputError } from "../../model/problems.js";
import type { FullRun } from "../../model/run.js";
import type { Source } from "../../io/source.js";
import type { ReadContext } from "../parser.js";
import { checkTargetSplits, finishRun, resolveRevisions } from "./assemble.js";
import { readAgentsTable, readRunsTable, readTasksTable } from "./attributes.js";
import { Study } from "./draft.js";
import { checkLineage } from "./lineage.js";
import { readOutcomes } from "./outcomes.js";
import { readRevisions } from "./revisions.js";
import type { TableSet } from "./table-set.js";

/** Reads one set of the project's tables. Logs are found from `folder`. */
export async function readStudy(
  { name, tables, missing }: TableSet,
  source: Source,
  folder: string,
  context: ReadContext,
): Promise<FullRun[]> {
  const { revisions, outcomes, runs, agents, tasks } = tables;
  if (!revisions) throw missing("revisions", "Add it, with a row for each attempt.");
  const study = new Study(source, folder, context);
  const header = await readRevisions(study, revisions, name);
  const drafts = [...study.drafts.values()];
  if (runs) await readRunsTable(study, runs);
  if (agents) await readAgentsTable(study, agents);
  if (outcomes) await readOutcomes(study, outcomes);
  else if (study.logRows.length === 0) {
    throw missing("outcomes", "Add it, or name each agent's log in an agents table.");
  }
  if (study.logRows.length > 0) await (await import("./logs.js")).readLogs(study);

  const scores = (outcomes ?? agents!).label;
  if (drafts.every(({ evaluated }) => evaluated.size === 0)) {
    throw new InputError(scores, "it gives no score for any run.", "Add the scores.");
  }
  for (const draft of drafts) {
    checkLineage(draft, header);
    resolveRevisions(draft, header, context.warn);
  }
  if (tasks) await readTasksTable(study, tasks);
  for (const draft of drafts) checkTargetSplits(draft, header);
  return drafts.map((draft) => finishRun(draft, scores, context.warn));
}
