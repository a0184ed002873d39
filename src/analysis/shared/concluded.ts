// Turns the findings of runs and groups into results, each with its verdict.
import type { Grouped } from "../../engine/core-results.js";
import type { Analysed } from "../../engine/quantity.js";
import { groupBy } from "../../model/collections.js";
import { concludeSideBySide, type Concludable, type Finding } from "./target-verdict.js";

export type AnalysedInGroups<Result> = Analysed<Result> & { groups?: Grouped<Result>[] };

/** The runs are one family, and the groups under each scoring another. The pool stands alone. */
export function concluded<Result extends Concludable>(
  { runs, pooled, groups }: AnalysedInGroups<Finding<Result>>,
  alpha: number,
): AnalysedInGroups<Result> {
  const families = [runs, [{ result: pooled }], ...familiesOf(groups)];
  for (const family of families) {
    concludeSideBySide(
      family.map(({ result: finding }) => finding),
      alpha,
    );
  }
  return {
    runs: runs.map(({ run, result: finding }) => ({ run, result: finding.result })),
    pooled: pooled.result,
    groups: groups?.map(({ result: finding, ...slice }) => ({ ...slice, result: finding.result })),
  };
}

/** The groups under each scoring. */
export function familiesOf<Result>(groups: readonly Grouped<Result>[] = []): Grouped<Result>[][] {
  return [...groupBy(groups, ({ scoring }) => scoring).values()];
}
