// An input that holds no run may be a harness's logs, with no tables to say whose they are.
import { InputError } from "../model/problems.js";
import type { FoundRun } from "../parsers/discover.js";
import { scoresOf } from "../parsers/harness/log-scores.js";
import type { ReadContext } from "../parsers/read-context.js";
import { SkippedParts } from "../parsers/skipped-parts.js";
import { logsAt } from "./logs-at.js";
import { readParentLog } from "./parent-log.js";

/** The refusal of a harness's logs where a run is wanted. `compare` goes on to read them. */
export class LoneLogsError extends InputError {}

/**
 * Takes the logs for a parent's outcomes where the context names one, and otherwise only notes
 * their totals, if `looseLogs` allows that. Returns undefined if the path holds no log.
 */
export async function readLoneLogs(
  path: string,
  context: ReadContext,
  looseLogs: boolean,
): Promise<FoundRun[] | undefined> {
  if (looseLogs && !context.parents) return (await noteTotals(path, context)) ? [] : undefined;

  // Whoever goes on to use the logs reads them again, and reports on them then.
  const [log] = await logsAt(path, { ...context, warn: () => {}, accounts: [], hashes: undefined });
  if (!log) return undefined;
  if (context.parents) return [{ run: await readParentLog(path, context), place: path }];
  throw new LoneLogsError(
    path,
    `a log of ${log.harness} has one agent's scores, but doesn't say who its parent is.`,
    "To compare two logs task by task, use directedness compare A B. To analyse a run, name each " +
      "agent's log in agents.csv and each parent and child in revisions.csv, and give their folder.",
  );
}

/** No result rests on these logs, so one that can't be read is named and the rest are read. */
async function noteTotals(path: string, context: ReadContext): Promise<boolean> {
  const skipped = new SkippedParts();
  const logs = await logsAt(path, context, {
    attempt: (read) => skipped.attempt(context, read),
    use: (log, { warn }) => context.logs.push(scoresOf(log, context.metrics, warn).summary),
  });
  skipped.report(logs.length > 0, context.warn);
  return logs.length > 0;
}
