// Finds what the analyses declare as resampled, wherever the results hold or repeat it.
import { HYPOTHESIS_RESAMPLED } from "./hypotheses/define.js";
import { ANALYSES } from "./index.js";
import type { Resampled } from "./resampled.js";

/** The keys of `runs` and `pooled` that repeat a result, each with the kind that it comes from. */
export const ANSWER_KINDS = new Map([
  ["directedness", "directedness"],
  ["spread", "spread"],
  ["netChange", "net-change"],
  ["gain", "gain"],
]);

/**
 * How the value at these keys of the results is resampled, if it is. `entryKind` is the kind of the
 * entry that the keys lead through, where they start with `analyses`.
 */
export function resamplingAt(
  keys: readonly string[],
  entryKind: unknown,
): keyof Resampled | undefined {
  const [top, ...inner] = keys;
  switch (top) {
    case "analyses":
      return lookUp(declaredBy(entryKind), inner);
    case "hypotheses":
      return lookUp(HYPOTHESIS_RESAMPLED, inner);
    case "cells":
      return lookUp(declaredBy("streams"), keys);
    case "runs":
    case "pooled": {
      const [answer = "", ...insideAnswer] = inner;
      return lookUp(declaredBy(ANSWER_KINDS.get(answer)), ["pooled", ...insideAnswer]);
    }
    default:
      return undefined;
  }
}

function declaredBy(kind: unknown): Resampled {
  return ANALYSES.find((analysis) => analysis.kind === kind)?.resampled ?? {};
}

function lookUp(declared: Resampled, keys: readonly string[]): keyof Resampled | undefined {
  const path = keys.join(".");
  const sorts = Object.keys(declared) as (keyof Resampled)[];
  return sorts.find((sort) => declared[sort]!.includes(path));
}
