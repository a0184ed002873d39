// The values behind an estimate, drawn as dots, or as a histogram where they are many.
import { groupBy } from "../../model/collections.js";

/** How far apart dots lie, where there is room. */
export const DOT_PITCH = 2.6;
/** Above this, the values are drawn as a histogram. */
export const MOST_DOTS = 150;
/** So few dots seldom pile up, and need less height. */
const FEW_DOTS = 8;

export function swarmHeightOf(values: readonly number[]): number {
  return values.length > FEW_DOTS ? 12 : 7;
}

/** A dot, or with `y2` a bar of the histogram. */
interface SwarmPart {
  value: number;
  y: number;
  y2?: number;
}

/** Values that fall in one bin are stacked around `middle`, as closely as the room requires. */
export function swarmOf(values: readonly number[], binWidth: number, middle: number): SwarmPart[] {
  const height = swarmHeightOf(values);
  const valuesByBin = groupBy(values, (value) => Math.round(value / binWidth));
  const bins = [...valuesByBin].sort(([a], [b]) => a - b);
  const fullest = bins.reduce((most, [, members]) => Math.max(most, members.length), 1);

  if (values.length > MOST_DOTS) {
    return bins.map(([bin, members]) => {
      const halfHeight = Math.max(0.3, ((height / 2) * members.length) / fullest);
      return { value: bin * binWidth, y: middle - halfHeight, y2: middle + halfHeight };
    });
  }
  const pitch = Math.min(DOT_PITCH, (height - 2) / Math.max(1, fullest - 1));
  return bins.flatMap(([, members]) =>
    members.map((value, i) => ({ value, y: middle + pitch * (i - (members.length - 1) / 2) })),
  );
}
