// How inputs become data. Tables in memory are read here; paths, by whatever the platform gives.
import type { Data, LoadedRun } from "../engine/dataset.js";
import type { Hashes } from "../io/hashed-source.js";
import type { Account } from "../model/account.js";
import type { AgentTexts } from "../model/agent-texts.js";
import type { LogSummary } from "../model/log-summary.js";
import { InputError, type Warn } from "../model/problems.js";
import type { WarningLog } from "../model/warning-log.js";
import type { RunSite } from "../parsers/discover.js";
import type { InputSetOptions } from "../parsers/input-set.js";
import { snapshotOf } from "../parsers/rows/row-tables.js";
import type { PathInput, StoredInput } from "../plan/plan.js";

export interface Reading extends InputSetOptions {
  holdsStreams?: (input: Pick<StoredInput, "holds">) => boolean;
  /** An input may be harness logs alone. */
  looseLogs?: boolean;
  /** Filled with the hashes of the files that are read of each input. */
  hashes?: Map<PathInput, Hashes>;
}

export interface InputData extends Data {
  runs: (LoadedRun & { site?: RunSite })[];
  logs: LogSummary[];
  accounts?: Account[];
}

export type PathReader = (
  inputs: readonly PathInput[],
  log: WarningLog,
  reading: Reading,
) => Promise<InputData>;

export type TextReader = (
  site: RunSite,
  agents: readonly string[],
  warn: Warn,
) => Promise<AgentTexts>;

export async function readStored(
  inputs: readonly StoredInput[],
  log: WarningLog,
  reading: Reading,
  readPaths: PathReader,
): Promise<InputData> {
  const paths = inputs.filter((input) => "path" in input);
  if (paths.length === inputs.length) return readPaths(paths, log, reading);

  const [input] = inputs;
  if (inputs.length > 1 || !input || "path" in input) {
    throw new InputError(
      "inputs",
      "tables in memory must be the only input.",
      "Put every run in one set of tables, with a column run.",
    );
  }
  const { tables, ...options } = input;
  // The caller may change its rows as soon as this yields, so they are copied before the first await.
  const snapshot = snapshotOf(tables);
  const { readRows } = await import("../parsers/rows/read-rows.js");
  return readRows(snapshot, options, log, {
    ...reading,
    holdsStreams: reading.holdsStreams?.(input),
  });
}
