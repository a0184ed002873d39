// Outcomes without revisions, as they are before a study begins.
import { basename, dirname, resolve } from "node:path";
import type { Source } from "../../io/source.js";
import { InputError } from "../../model/problems.js";
import type { FullRun } from "../../model/run.js";
import { openFolder } from "../../node/folder-source.js";
import type { ReadContext } from "../parser.js";
import { finishRun } from "./finish-run.js";
import { readLogOutcomes } from "./log-outcomes.js";
import { readParentTables, startWithParents, type TableSet } from "./read-table-set.js";
import { inFolder } from "./study.js";

export function readParents(
  set: TableSet,
  source: Source,
  folder: string,
  context: ReadContext,
): Promise<FullRun> {
  return readParentTables(set, inFolder(source, folder, context), context);
}

/** A harness's log that is given by itself holds the outcomes of the one parent. */
export async function readParentLog(path: string, context: ReadContext): Promise<FullRun> {
  const error = (problem: string, cure: string): InputError => new InputError(path, problem, cure);
  if (context.parents!.length > 1) {
    throw error(
      "a log has one agent's scores.",
      "Name one parent, or each one's log in agents.csv.",
    );
  }
  const log = basename(resolve(path));
  const { findLogs } = inFolder(openFolder(dirname(resolve(path))), "", context);
  const { study, draft } = startWithParents(log, context);
  study.logRows.push({ agent: context.parents![0]!, drafts: [draft], log, error });
  await readLogOutcomes(study, findLogs);
  return finishRun(draft, path, context.warn);
}
