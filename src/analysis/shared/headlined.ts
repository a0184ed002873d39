// Which of an analysis's results answer its question. The report's opening and `--require` both go by this.
import type { CoreResults } from "../../engine/core-results.js";
import { sliceLabel } from "../../model/text.js";
import type { AnalysedInGroups } from "./concluded.js";

/** The result of a run or a group, or of all the data, which has no label. */
export interface Part<Result> {
  label?: string;
  result: Result;
}

export interface Headlined<Result> {
  by: "all" | "run" | "group" | "split";
  parts: Part<Result>[];
}

/** A plan asks for the pooled test, and gets it unless its runs measure different things. */
export function keepsRunsApart({ pooled, provenance }: CoreResults): boolean {
  return pooled.unlike !== undefined || (pooled.benchmarks !== undefined && !provenance);
}

/** A plan's groups under the first scoring, or else the pool, or else each run where they can't be pooled. */
export function headlined<Result extends { reason?: string }>(
  { runs, pooled, groups = [] }: AnalysedInGroups<Result>,
  results: CoreResults,
): Headlined<Result> {
  // Several scorings also make groups, but ones without keys.
  if (Object.keys(groups[0]?.group ?? {}).length > 0) {
    const parts = groups
      .filter(({ scoring }) => scoring === groups[0]!.scoring)
      .map(({ group, result }) => ({ label: sliceLabel({ group }), result }));
    return { by: "group", parts };
  }
  const isPooled = pooled.reason === undefined && !keepsRunsApart(results);
  if (isPooled || runs.length < 2) return { by: "all", parts: [{ result: pooled }] };
  return { by: "run", parts: runs.map(({ run, result }) => ({ label: run, result })) };
}
