// Shares the keys of a design out among a chart's rows, its colours and its fills.
import type { Slice } from "../../engine/groups.js";
import type { Mark, RowsPlot } from "../../report/figures/plot.js";
import { MOST_SERIES } from "../../report/figures/levels.js";
import { partsOf, sliceColumns } from "../../report/slice-labels.js";

interface Placement extends Pick<RowsPlot, "seriesFactor" | "variantFactor"> {
  /** Places any one of the slices. */
  place: (slice: Slice) => Pick<Mark, "label" | "factors" | "series" | "variant">;
}

export function placementOf(slices: readonly Slice[]): Placement {
  const levelCounts = countLevels(slices);
  const fill = fillKey(levelCounts);
  const colour = colourKey(levelCounts, fill);
  const factors = sliceColumns(slices).headers;
  const isInLabel = (_: string, key: number): boolean => key !== fill && key !== colour;
  return {
    seriesFactor: factors[colour ?? -1],
    variantFactor: factors[fill ?? -1],
    place: (slice) => {
      const parts = partsOf(slice);
      return {
        label: parts.filter(isInLabel),
        factors: factors.filter(isInLabel),
        series: parts[colour ?? -1],
        variant: parts[fill ?? -1],
      };
    },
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
