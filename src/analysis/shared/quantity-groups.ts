import type { Grouped, Requested } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Analysed, QuantityContext } from "../../engine/quantity.js";
import type { Request } from "../../engine/request.js";
import type { Subject } from "../../engine/subject.js";

/** `runs` and `pooled` take all groups together, under `scoring`, the first that was asked for. */
export interface QuantityEntry extends Requested {
  scoring?: string;
}

/** Where a quantity's entry holds its results. */
export const QUANTITY_RESULTS = ["runs.result", "pooled", "groups.result"] as const;

/** A quantity by run and pooled, under the first scoring, and then by group. `detailsOf` adds to each group. */
export function overGroups<Whole extends Analysed<unknown>, Details = object>(
  request: Request,
  data: Dataset,
  analyze: (subjects: Subject[], context: QuantityContext) => Whole,
  detailsOf?: (analysis: Whole) => Details,
): Whole & { scoring?: string; groups?: (Grouped<Whole["pooled"]> & Details)[] } {
  const { options, log } = data;
  const [scoring, ...otherScorings] = data.scoringsOf(request);
  const whole = analyze(data.subjectsUnder(scoring), {
    options,
    log,
    selects: data.selector(request),
  });
  if (data.keysOf(request).length === 0 && otherScorings.length === 0) return { scoring, ...whole };

  const groups = data.slices(request).map(({ slice, subjects, selects, scope }) => {
    const analysis = analyze(subjects, { options, log, selects, group: scope.warn });
    return { ...slice, result: analysis.pooled, ...(detailsOf?.(analysis) as Details) };
  });
  return { scoring, ...whole, groups };
}
