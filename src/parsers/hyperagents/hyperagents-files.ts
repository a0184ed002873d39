import { join, type Source } from "../../io/source.js";
import type { Warn } from "../../model/problems.js";
import type { LogAccount } from "../log-account.js";

export const ARCHIVE_FILE = "archive.jsonl";

/** A generation's folder is named by this and its id. */
export const GENERATION_PREFIX = "gen_";

/** It holds the checkout that a run starts from, even where the archive starts at generation 0. */
export const INITIAL_GENERATION = "initial";

/** An account counts these beside the attempts, folders and evaluations. */
export const REPORTS = "reports";

/** The run that is being read, and where to report on it. */
export interface RunFolder {
  source: Source;
  path: string;
  label: string;
  account: LogAccount;
  warn: Warn;
}

export function generationFolder(runFolder: string, id: string): string {
  return join(runFolder, GENERATION_PREFIX + id);
}

/** Ids of generations and of tasks alike mix text, such as "initial", and integers. */
export function isId(value: unknown): value is string | number {
  return typeof value === "string" || typeof value === "number";
}
