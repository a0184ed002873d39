// Shares the keys of a design out among a chart's rows, its colours and its fills.
import type { Slice } from "../../engine/groups.js";
import type { Mark } from "../../report/figures/plot.js";
import { partsOf } from "../../report/slice-labels.js";

export type Placement = Pick<Mark, "label" | "series" | "variant">;

/** A chart has no more colours than this. */
const MOST_SERIES = 6;

/** Returns a function that places any one of these slices. */
export function placer(slices: readonly Slice[]): (slice: Slice) => Placement {
  const levelCounts = countLevels(slices);
  const fill = fillKey(levelCounts);
  const colour = colourKey(levelCounts, fill);
  return (slice) => {
    const parts = partsOf(slice);
    return {
      label: parts.filter((_, key) => key !== fill && key !== colour),
      series: colour === undefined ? undefined : parts[colour],
      variant: fill === undefined ? undefined : parts[fill],
    };
  };
}

/** How many levels each key has. A key is known by its index among a slice's parts. */
function countLevels(slices: readonly Slice[]): number[] {
  const partsBySlice = slices.map(partsOf);
  return partsBySlice[0]!.map((_, key) => new Set(partsBySlice.map((parts) => parts[key])).size);
}

function varyingKeys(levelCounts: readonly number[]): number[] {
  return [...levelCounts.keys()].filter((key) => levelCounts[key]! > 1);
}

/** Where three keys or more vary, the last that has two levels gets the fill. */
function fillKey(levelCounts: readonly number[]): number | undefined {
  const keys = varyingKeys(levelCounts);
  return keys.length > 2 ? keys.findLast((key) => levelCounts[key] === 2) : undefined;
}

/** The key with the fewest levels gets the colour, so long as another is left for the rows. */
function colourKey(levelCounts: readonly number[], fill: number | undefined): number | undefined {
  const keys = varyingKeys(levelCounts).filter((key) => key !== fill);
  if (keys.length < 2) return undefined;
  const fewest = Math.min(...keys.map((key) => levelCounts[key]!));
  return fewest <= MOST_SERIES ? keys.findLast((key) => levelCounts[key] === fewest) : undefined;
}
