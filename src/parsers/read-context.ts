import type { Database } from "../io/database.js";
import type { Hashes } from "../io/hashed-source.js";
import type { Source } from "../io/source.js";
import type { Mode } from "../model/failure-modes.js";
import type { LogSummary } from "../model/log-summary.js";
import type { ReadingOptions } from "../model/options.js";
import type { Warn } from "../model/problems.js";
import type { Progress } from "../model/progress.js";
import type { HarnessLog } from "./harness/harness-log.js";
import type { Accounting } from "./log-account.js";

/** What a reader may have to ask of the disk beyond its source. */
export interface Disk {
  /** The names along a path from the root of the disk, so that an input of "." is named too. */
  namesAlong(path: string): string[];
  /** The harness logs at a path, which may be relative to `folder`. Undefined if nothing is there. */
  logsAt(folder: string, path: string, context: ReadContext): Promise<HarnessLog[] | undefined>;
  /** Lends a copy of a SQLite file, with the changes in its -wal file, and removes it afterwards. */
  withDatabase<Result>(
    source: Source,
    path: string,
    use: (database: Database) => Result,
  ): Promise<Result>;
}

/** What a reader is told about the input that it reads, and where it reports back. */
export interface ReadContext extends Accounting {
  warn: Warn;
  progress: Progress;
  disk: Disk;
  /** This input's options, with their defaults. */
  options: ReadingOptions;
  /** The agents whose outcomes are wanted, for a study that has no revisions yet. */
  parents?: readonly string[];
  /** Gathers the hash of each file read. */
  hashes?: Hashes;
  /** The failure modes to look for in transcripts. */
  modes: readonly Mode[];
  /** Our column names, each with the user's header for it. */
  columns: ReadonlyMap<string, string>;
  /** Gathers those of our column names whose mapping some table has used. */
  mapped: Set<string>;
  /** The metrics to take from harness logs, in order of preference. */
  metrics: readonly string[];
  /** Gathers the totals of each harness log read. */
  logs: LogSummary[];
}
