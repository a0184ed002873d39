// What the panels of many analyses share: a caption's sample sizes, and the places of a chart's rows.
import type { Slice } from "../engine/groups.js";
import { RUN, type Mark } from "./figures/plot.js";
import type { Row } from "./row-labels.js";
import { partsOf, sliceColumns } from "./slice-labels.js";

/** "n = 15 to 23". A list would mislead, since a plan may reorder the rows. */
export function sizes(counts: readonly number[]): string {
  const least = Math.min(...counts);
  const most = Math.max(...counts);
  return least === most ? `n = ${least}` : `n = ${least} to ${most}`;
}

/** An interval of fractions, for an axis that is in per cent or in points. */
export function inPercent(
  range: readonly [number, number] | undefined,
): [number, number] | undefined {
  return range && [100 * range[0], 100 * range[1]];
}

export type Place = Pick<Mark, "label" | "factors" | "pooled">;

/** The row of a chart for a run, a group or the pool. */
export function placeOf({
  parts,
  factors = [RUN],
  pooled,
}: Omit<Row<unknown>, "label" | "result">): Place {
  return { label: parts, factors, pooled };
}

export function placeOfSlice(slice: Slice): Place {
  return { label: partsOf(slice), factors: sliceColumns([slice]).headers };
}

/** A row within another, for one level of a further factor. */
export function within(place: Place, factor: string, level: string): Place {
  const { label, factors = [] } = place;
  // A slice with no keys is called "All", which says nothing above its only rows.
  return {
    ...place,
    label: [...label.slice(0, factors.length), level],
    factors: [...factors, factor],
  };
}
