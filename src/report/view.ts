import type { Results } from "../analysis/results.js";
import type { Slice } from "../engine/groups.js";
import type { Measure } from "../engine/measures.js";
import { sliceLabel } from "../model/text.js";
import type { Table } from "./document.js";
import type { Mark, Panel } from "./figures/plot.js";
import { partsOf } from "./row-labels.js";

/** All that a report says of one analysis. */
export interface View {
  answer: string;
  /** Which data the answer is about, where that needs saying. */
  scope?: string[];
  tables: Table[];
  /** How many of the tables, from the first, the terminal shows; 1 if absent. */
  headlines?: number;
  /** Too long for the page, so they are only saved as CSV. */
  listings?: Table[];
  panels: (Panel | undefined)[];
}

/** How a kind of analysis shows in a report. */
export interface Presenter<Entry> {
  /** The name of the kind, as a heading. */
  title: string;
  view(entry: Entry, results: Results): View;
}

export const labelOf = (slice: Slice): string => sliceLabel(slice) || "All";

/** Joins the parts of a row's label that there are. */
export const rowLabel = (...parts: (string | undefined)[]): string =>
  parts.filter(Boolean).join(", ");

/** A column for each key, and one for the scoring where there is any. */
export function sliceColumns(slices: readonly Slice[]): {
  headers: string[];
  of: (slice: Slice) => string[];
} {
  const keys = Object.keys(slices[0]?.group ?? {});
  const scored = slices.some(({ scoring }) => scoring !== undefined);
  return {
    headers: [...keys, ...(scored ? ["scoring"] : [])],
    of: ({ group, scoring }) => [...keys.map((key) => group[key]!), ...(scored ? [scoring!] : [])],
  };
}

/** "net change on test", "repair of rule on test". */
export function measureName({ measure, split, cause }: Measure): string {
  const causes = cause === undefined ? "the target's cause" : [cause].flat().join(" or ");
  const names = { "cause-repair": `repair of ${causes}`, neutralized: `neutralizing ${causes}` };
  const name = measure in names ? names[measure as keyof typeof names] : measure.replace("-", " ");
  return split === undefined ? name : `${name} on ${split}`;
}

const MOST_SERIES = 6;

/**
 * Shares a design's keys out among rows, colour and fill. Of three or more, one with two levels
 * gets the fill; the colour goes to the one with fewest levels, so long as a key is left for rows.
 */
export function placer(
  slices: readonly Slice[],
): (slice: Slice) => Pick<Mark, "label" | "series" | "variant"> {
  const all = slices.map(partsOf);
  const levels = all[0]!.map((_, key) => new Set(all.map((parts) => parts[key])).size);
  const fill = levels.filter((n) => n > 1).length > 2 ? levels.lastIndexOf(2) : -1;
  const open = levels.map((n, key) => (key === fill || n === 1 || n > MOST_SERIES ? Infinity : n));
  const fewest = Math.min(...open);
  const colour =
    levels.filter((n, key) => n > 1 && key !== fill).length > 1 && fewest < Infinity
      ? open.lastIndexOf(fewest)
      : -1;
  return (slice) => {
    const parts = partsOf(slice);
    return {
      label: parts.filter((_, key) => key !== fill && key !== colour),
      series: parts[colour],
      variant: parts[fill],
    };
  };
}
