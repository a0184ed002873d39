// Tasks are matched by id. These are the signs that one id may not mean one task, scored one way.
import type { FullRun } from "../../model/run.js";
import { count, listOf, quote } from "../../model/text.js";
import type { Obstacle } from "../shared/verdict.js";

/** What a harness's logs say beyond their scores. */
export interface LogFacts {
  /** By harness and then by task, since each harness has its own way to tell documents apart. */
  fingerprints: Map<string, Map<string, string>>;
  /** Empty where the user named them. */
  metrics: string[];
  /** How many agents the logs at that path are of. */
  agents: number;
}

export function identityObstacle(a?: LogFacts, b?: LogFacts): Obstacle | undefined {
  if (!a || !b) return undefined;
  const unlike = [...a.fingerprints].flatMap(([harness, documents]) => {
    const others = b.fingerprints.get(harness);
    const differ = ([task, document]: [string, string]): boolean =>
      (others?.get(task) ?? document) !== document;
    return [...documents].filter(differ).map(([task]) => quote(task));
  });
  if (unlike.length > 0) {
    return {
      because: `The logs mean different tasks by ${count(unlike.length, "id")}: ${listOf(unlike, 3)}.`,
      remedy: "Evaluate both agents on the same data, in the same order.",
    };
  }
  const shareMetric = a.metrics.some((metric) => b.metrics.includes(metric));
  if (shareMetric || a.metrics.length === 0 || b.metrics.length === 0) return undefined;
  return {
    because: `The logs have different metrics: ${listOf(a.metrics)} in A, and ${listOf(b.metrics)} in B.`,
    remedy: `If they measure the same, give --metric ${[...a.metrics, ...b.metrics].join(",")}.`,
  };
}

export function numberedTasksCaution(runs: readonly FullRun[]): string | undefined {
  if (new Set(runs).size < 2 || !runs.some(({ format }) => format === "gepa")) return undefined;
  return "GEPA only numbers its tasks, so check that every run had the same ones, in the same order.";
}
