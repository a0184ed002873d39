// Data in memory. Nothing that this file reaches may need Node, so that it also runs in a browser.
import { rowTable } from "../../io/table/row-table.js";
import type { Account } from "../../model/account.js";
import type { LogSummary } from "../../model/log-summary.js";
import { InputError, type Warn } from "../../model/problems.js";
import { emptyStreamData, type StreamData } from "../../model/stream-data.js";
import type { WarningLog } from "../../model/warning-log.js";
import { readHeldOutTable } from "../held-out/held-out-table.js";
import { InputSet, type InputRun, type InputSetOptions } from "../input-set.js";
import type { InputOptions } from "../input.js";
import {
  checkRowTables,
  DEFAULT_NAME,
  STREAM_KEYS,
  TABLE_KEYS,
  type RowTables,
  type TableKey,
} from "./row-tables.js";
import { readRunRows, runKeysOf } from "./run-rows.js";
import { readStreamRows } from "./stream-rows.js";

export interface ReadRowsOptions extends InputSetOptions {
  /** Whether to read episodes and memories, rather than runs of revisions. */
  holdsStreams?: boolean;
}

/** What reading gives, in the same shape as for files. The tables' name stands in for a path. */
export interface RowsRead {
  /** Sorted by name. */
  runs: InputRun[];
  /** Always empty, since rows can't name a log. */
  logs: LogSummary[];
  accounts: Account[];
  streams?: StreamData & { simulated: boolean };
}

/**
 * Reads tables in memory with the code that reads their files, and so with the same checks,
 * warnings and messages. The tables are not changed, and nothing returned shares data with them.
 */
export async function readRows(
  tables: RowTables,
  options: InputOptions,
  log: WarningLog,
  settings: ReadRowsOptions = {},
): Promise<RowsRead> {
  checkRowTables(tables);
  if (options.heldOutScores !== undefined) {
    throw new InputError(
      "heldOutScores",
      "tables in memory can't be read together with a path.",
      "Give the scores as rows, under the key heldOut.",
    );
  }
  const name = tables.name ?? DEFAULT_NAME;
  const input = { ...options, path: name };
  const inputSet = new InputSet([input], log, settings);
  const { accounts } = inputSet;
  const context = inputSet.contextFor(input);

  if (settings.holdsStreams) {
    const data = emptyStreamData();
    warnOfUnread(tables, STREAM_KEYS, context.warn);
    await readStreamRows(tables, name, { ...context, data });
    const streams = { ...data, simulated: options.simulated ?? false };
    return { runs: inputSet.finish([]), logs: [], accounts, streams };
  }

  const keys = runKeysOf(tables, options.format);
  warnOfUnread(tables, [...keys, "heldOut"], context.warn);
  const read = await readRunRows(tables, keys, name, context);
  const runs = read.map((run) => ({ run, place: name, input }));
  inputSet.name(runs);
  if (tables.heldOut) await readHeldOutTable(rowTable(tables.heldOut, "heldOut"), runs, context);
  return { runs: inputSet.finish(runs), logs: [], accounts };
}

/** A folder may hold anything, but a table that was handed over by its name was meant to be used. */
function warnOfUnread(tables: RowTables, readKeys: readonly TableKey[], warn: Warn): void {
  const usable = readKeys.join(", ");
  for (const key of TABLE_KEYS) {
    if (tables[key] === undefined || readKeys.includes(key)) continue;
    warn(
      "unused-file",
      `Not read, since only the tables ${usable} can be used here. Leave out any other.`,
      key,
    );
  }
}
