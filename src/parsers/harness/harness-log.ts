import type { Hashes } from "../../io/hashed-source.js";
import type { JsonObject } from "../../io/json.js";
import type { InputError, Warn } from "../../model/problems.js";
import type { Accounting, LogAccount } from "../log-account.js";

/** What a harness's reader is told, and where it reports back. */
export interface LogContext extends Accounting {
  warn: Warn;
  /** The metrics that are wanted. One that names a prompt of promptfoo's picks that prompt. */
  metrics?: readonly string[];
  hashes?: Hashes;
}

/** One evaluation of one task. */
export interface Evaluation {
  task: string;
  category?: string;
  /** The score under each metric. It is missing or NaN where there is none. */
  scores: Map<string, number>;
  /** The harness met an error. Any score that it gave all the same still counts. */
  errored?: boolean;
  mode?: string;
  /** lm-evaluation-harness's filter. */
  scoring?: string;
  /** Tells whether two logs mean the same document by this id. */
  fingerprint?: string;
  /** When it began, as the log writes it. Within one log, such texts sort by time. */
  startedAt?: string;
}

/** A harness's log of one agent. */
export interface HarnessLog {
  file: string;
  harness: string;
  /** What the log calls its agent or model. The logs of one file or job differ in this. */
  model?: string;
  /** A task's repeats come in the order in which they were run. */
  evaluations: Evaluation[];
  /** The reader notes here the records that it found, and `scoresOf` those that are used. */
  account: LogAccount;
  /** What the account calls the evaluations. */
  recordKind: "samples" | "rows" | "trials" | "instances";
  /** The totals that the log itself states for a metric, to show beside ours. */
  stated?: (metric: string | undefined) => { passed?: number; mean?: number };
  /** Checks the totals that depend on the metric. The reader has checked the others. */
  reconcile?: (metric: string) => void;
  /** Why a metric can't be read. That matters only if it is the one chosen. */
  refusals?: ReadonlyMap<string, InputError>;
  /** How the run ended, if it didn't finish. */
  unfinished?: string;
  /** The tasks that were started and have no result. */
  waiting?: string[];
}

/** Reads a JSON document as logs, or returns undefined if it is not this harness's. */
export type JsonHarness = (
  json: JsonObject,
  file: string,
  context: LogContext,
) => HarnessLog[] | undefined;

/** Gathers the lines of a log in JSON Lines. */
export interface RowReader {
  add(row: JsonObject, place: string): void;
  finish(): HarnessLog[] | Promise<HarnessLog[]>;
}

/** Keeps the metrics whose value is one number or truth value. */
export function scalarScores(values: Iterable<[string, unknown]>): Map<string, number> {
  const scores = new Map<string, number>();
  for (const [metric, value] of values) {
    if (typeof value === "number" || typeof value === "boolean") scores.set(metric, Number(value));
  }
  return scores;
}

/** The scores that there are under a metric. */
export function scoresUnder(metric: string, evaluations: readonly Evaluation[]): number[] {
  return evaluations
    .map(({ scores }) => scores.get(metric) ?? NaN)
    .filter((score) => !Number.isNaN(score));
}

export function meanOfScores(scores: readonly number[]): number | undefined {
  if (scores.length === 0) return undefined;
  return scores.reduce((sum, score) => sum + score, 0) / scores.length;
}

/** A model may be named by its path or its address. Only the end is kept, since results show it. */
export function modelName(name: string | undefined): string | undefined {
  if (!name) return undefined;
  const isPath = /^[/~]|\/\/|\\|:\//.test(name);
  if (!isPath) return name;
  const parts = name.split("?")[0]!.split(/[\\/]+/);
  return parts.slice(-2).join("/");
}
