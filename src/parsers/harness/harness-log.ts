import type { JsonObject } from "../../io/json.js";
import type { Warn } from "../../model/problems.js";
import type { Accounting } from "../log-account.js";

/** Where a harness's reader reports back. */
export interface LogContext extends Accounting {
  warn: Warn;
}

/** One evaluation of one task. */
export interface Evaluation {
  task: string;
  category?: string;
  /** The score under each metric. Empty if it was not scored. */
  scores: Map<string, number>;
  /** It was made for its one metric alone, so under another metric it is left out, not unscored. */
  exclusive?: boolean;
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
  /** The totals that the log itself states for a metric. */
  stated?: (metric: string | undefined) => { passed?: number; mean?: number };
  /** How the run ended, if it didn't finish. */
  unfinished?: string;
  /** The tasks that were started and have no result. */
  waiting?: string[];
}

/** Reads a JSON document as a log, or returns undefined if it is not this harness's. */
export type JsonHarness = (json: JsonObject, file: string) => HarnessLog | undefined;

/** Keeps the metrics whose value is one number or truth value. */
export function scalarScores(values: Iterable<[string, unknown]>): Map<string, number> {
  const scores = new Map<string, number>();
  for (const [metric, value] of values) {
    if (typeof value === "number" || typeof value === "boolean") scores.set(metric, Number(value));
  }
  return scores;
}
