// No one file holds a run's history, so a program is pieced together from each place that names it.
import type { JsonObject } from "../../io/json.js";
import { COMBINED_SCORE, numbersAmong } from "../program-records.js";

export interface Evaluation {
  /** Empty if the evaluation failed. */
  metrics: ReadonlyMap<string, number>;
  /** The evaluator gave an error's text beside its numbers. */
  hasErrorText: boolean;
  /** Read from the log, which gives four places. */
  rounded: boolean;
}

/** What one record says of a program. */
export interface Sighting {
  id: string;
  parent?: string;
  step?: number;
  /** How many edits lie between it and the seed. */
  depth?: number;
  isSeed?: boolean;
  /**
   * `maybe`: nothing in its record shows that it was evaluated. `of-parent`: the record says that
   * it copies its parent. `of-unnamed`: the record says that it is a copy, but not of what.
   */
  copy?: "maybe" | "of-parent" | "of-unnamed";
  evaluation?: Evaluation;
  parentEvaluation?: Evaluation;
  /** A hash. */
  code?: string;
}

/** A checkpoint's metadata or a log. Each was written by one run, whose programs it names. */
export interface Roster {
  ids: string[];
  best?: string;
  lastIteration?: number;
  /** The iterations that gave no program. */
  idleSteps?: number[];
}

export interface Records {
  sightings: Sighting[];
  rosters: Roster[];
}

const FAILURE_KEY = /^(error|timeout|stage\d_passed)$/;

export function evaluationOf(metrics: JsonObject, rounded = false): Evaluation {
  // OpenEvolve writes a crash or a timeout as an error of 0, which is no measurement.
  const failed = metrics.error === 0 && Object.keys(metrics).every((key) => FAILURE_KEY.test(key));
  const numbers = numbersAmong(metrics);
  const hasErrorText = typeof metrics.error === "string" && metrics.error !== "";
  // An evaluator that catches a crash writes a score of 0, and its other metrics are stand-ins too.
  const wasCaught = hasErrorText && numbers.get(COMBINED_SCORE) === 0;
  return {
    metrics: failed || wasCaught ? new Map() : numbers,
    hasErrorText,
    rounded,
  };
}

export function areAlike(a: Evaluation | undefined, b: Evaluation | undefined): boolean {
  if (!a || !b || a.metrics.size !== b.metrics.size) return false;
  return [...a.metrics].every(([name, value]) => b.metrics.get(name) === value);
}
