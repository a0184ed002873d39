import { InputError } from "../../model/problems.js";
import { isObject, type JsonObject } from "../../io/json.js";

/** One evaluation of one task. */
export interface Entry {
  task: string;
  category?: string;
  /** The score under each metric. Empty if it was not scored. */
  scores: Map<string, number>;
  /** It belongs to its one metric alone, and is no gap in any other. */
  exclusive?: boolean;
  errored?: boolean;
  mode?: string;
  /** lm-evaluation-harness's filter. */
  scoring?: string;
  /** Tells whether two logs mean the same document by this id. */
  fingerprint?: string;
}

/** A harness's log of one agent. A task's repeats come in the order in which they were run. */
export interface Log {
  file: string;
  harness: string;
  entries: Entry[];
  /** The log's own totals for a metric. */
  stated?: (metric: string | undefined) => { passed?: number; mean?: number };
  /** How the run ended, if it didn't finish. */
  unfinished?: string;
  /** The tasks that were started and have no result. */
  waiting?: string[];
}

/** Reads a JSON document as a log, or returns undefined if it is not this harness's. */
export type JsonHarness = (json: JsonObject, file: string) => Log | undefined;

/** The value at a path of keys, or undefined. */
export function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((here, key) => (isObject(here) ? here[key] : undefined), value);
}

export function numberAt(value: unknown, ...keys: string[]): number | undefined {
  const found = at(value, ...keys);
  return typeof found === "number" ? found : undefined;
}

export function idAt(record: unknown, key: string, place: string): string {
  const id = at(record, key);
  if (typeof id === "string" || typeof id === "number") return String(id).normalize();
  throw malformed(place, key);
}

export function malformed(place: string, key: string): InputError {
  const problem = `"${key}" is missing or is not what this harness writes.`;
  return new InputError(place, problem, "Restore the log, or write its scores as a table.");
}

/** The metrics whose value is one number or truth value. */
export function scalarScores(values: Iterable<[string, unknown]>): Map<string, number> {
  const scalars = [...values].filter(([, v]) => typeof v === "number" || typeof v === "boolean");
  return new Map(scalars.map(([metric, value]) => [metric, Number(value)]));
}
