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

/**
 * A quantity by run and pooled, under the first scoring, and then by group. `detailsOf` gives
 * what each group keeps of its analysis, beside the pooled result.
 */
export function overGroups<Analysis extends Analysed<unknown>, Details = object>(
  request: Request,
  data: Dataset,
  analyze: (subjects: Subject[], context: QuantityContext) => Analysis,
  detailsOf?: (analysis: Analysis) => Details,
): Analysis & { scoring?: string; groups?: (Grouped<Analysis["pooled"]> & Details)[] } {
  const { options, log } = data;
  const [scoring, ...otherScorings] = data.scoringsOf(request);
  const ungrouped = analyze(data.subjectsUnder(scoring), {
    options,
    log,
    selects: data.selector(request),
  });
  const hasGroups = data.keysOf(request).length > 0 || otherScorings.length > 0;
  if (!hasGroups) return { scoring, ...ungrouped };

  const groups = data.slices(request).map(({ slice, subjects, selects, scope }) => {
    const analysis = analyze(subjects, { options, log, selects, groupWarn: scope.warn });
    const details = detailsOf?.(analysis) as Details;
    return { ...slice, result: analysis.pooled, ...details };
  });
  return { scoring, ...ungrouped, groups };
}
