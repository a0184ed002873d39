// An input that holds no run may be a harness's logs, with no tables to say whose they are.
import { InputError } from "../model/problems.js";
import type { FoundRun } from "../parsers/discover.js";
import { scoresOf } from "../parsers/harness/log-scores.js";
import type { ReadContext } from "../parsers/read-context.js";
import { logsAt } from "./logs-at.js";
import { readParentLog } from "./parent-log.js";

/**
 * Takes the logs for a parent's outcomes where the context names one, and otherwise only notes
 * their totals, if `looseLogs` allows that. Returns undefined if the path holds no log.
 */
export async function readLoneLogs(
  path: string,
  context: ReadContext,
  looseLogs: boolean,
): Promise<FoundRun[] | undefined> {
  const logs = await logsAt(path, { ...context, hashes: undefined });
  if (logs.length === 0) return undefined;
  if (context.parents) return [{ run: await readParentLog(path, context), place: path }];
  if (!looseLogs) {
    throw new InputError(
      path,
      `a log of ${logs[0]!.harness} has one agent's scores, but doesn't say who its parent is.`,
      "Name each agent's log in agents.csv and each parent and child in revisions.csv, and give their folder.",
    );
  }
  for (const log of logs) context.logs.push(scoresOf(log, context.metrics, context.warn).summary);
  return [];
}
