// How tables and charts name a slice: a group of attempts under one scoring.
import type { Slice } from "../engine/groups.js";
import { sliceLabel } from "../model/text.js";

export function labelOf(slice: Slice): string {
  return sliceLabel(slice) || "All";
}

/** The names that a slice's label is made of, which a plan may replace in a figure. */
export function partsOf({ group, scoring }: Slice): string[] {
  const parts = Object.values(group);
  if (scoring !== undefined) parts.push(scoring);
  return parts.length > 0 ? parts : ["All"];
}

interface SliceColumns {
  headers: string[];
  cellsOf: (slice: Slice) => string[];
}

/** A column for each key of the groups, and one for the scoring where there is any. */
export function sliceColumns(slices: readonly Slice[]): SliceColumns {
  const keys = Object.keys(slices[0]?.group ?? {});
  const hasScoring = slices.some(({ scoring }) => scoring !== undefined);
  return {
    headers: hasScoring ? [...keys, "scoring"] : keys,
    cellsOf: ({ group, scoring }) => {
      const levels = keys.map((key) => group[key]!);
      return hasScoring ? [...levels, scoring!] : levels;
    },
  };
}
