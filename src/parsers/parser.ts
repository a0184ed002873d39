import type { LogSummary } from "../model/log-summary.js";
import type { Mode } from "../model/failure-modes.js";
import type { Format } from "../model/options.js";
import type { Warn } from "../model/problems.js";
import type { Progress } from "../model/progress.js";
import type { Run } from "../model/run.js";
import type { Hashes } from "../io/hashed-source.js";
import type { Listing, Source } from "../io/source.js";

export interface ReadContext {
  warn: Warn;
  progress: Progress;
  sameTasks?: boolean;
  /** Before a study has any revisions: the agents whose outcomes are wanted. */
  parents?: readonly string[];
  hashes?: Hashes;
  /** The failure modes to look for in transcripts. */
  modes: readonly Mode[];
  /** Our column names, each with the user's header for it. */
  columns: ReadonlyMap<string, string>;
  /** Those of our names whose mapping some table has used. */
  mapped: Set<string>;
  /** The metrics to take from harness logs, in order of preference. */
  metrics: readonly string[];
  /** Gathers the totals of each log read. */
  logs: LogSummary[];
}

/** A format. To add one, write this and list it in `formats.ts`. */
export interface Parser {
  format: Format;
  /** What a folder in this format holds, for the message when none is found. */
  looksLike: string;
  recognizes(listing: Listing, inside: (folder: string) => Listing): boolean;
  /** Its subfolders are its own, and are not searched for other runs. */
  ownsFolders?: boolean;
  /** Whether `read` is likely to ask for this path, so that a tar can keep it at hand. */
  wants(path: string): boolean;
  read(source: Source, folder: string, context: ReadContext): Promise<Run[]>;
}
