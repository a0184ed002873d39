import { basename, join, resolve } from "node:path";
import { InputError } from "../model/problems.js";
import type { FullRun } from "../model/run.js";
import type { ReadContext } from "../parsers/read-context.js";
import { finishRun } from "../parsers/tables/finish-run.js";
import { locateLogs } from "../parsers/tables/locate-logs.js";
import { readLogOutcomes } from "../parsers/tables/log-outcomes.js";
import { startWithParents } from "../parsers/tables/read-table-set.js";
import { openFolder } from "./folder-source.js";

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
  // Warnings name files from this folder on, so a relative path must stay one.
  const source = openFolder(join(path, ".."));
  const { study, draft } = startWithParents(log, context);
  study.logRows.push({ agent: context.parents![0]!, drafts: [draft], log, error });
  await readLogOutcomes(study, (row) => locateLogs(row, source, "", context));
  return finishRun(draft, path, context.warn);
}
