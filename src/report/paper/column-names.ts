// The names by which macros and plans refer to a table and its columns.
import type { Table } from "../document.js";

/** The column that says how a row stands against the plan's lock. An amendment changes its words. */
export const STATUS_HEADER = "Status";

/** Lower-case letters without their accents, digits and hyphens. Text with none of those becomes "x". */
export function slug(text: string): string {
  const unaccented = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  return unaccented.replace(/[^a-z0-9]+/g, "-").replace(/^-|-$/g, "") || "x";
}

/** Whether a column holds the intervals of the estimates in the column before it. */
export function isIntervalHeader(header: string): boolean {
  return /^(95%|Exact|Bootstrap|Its) interval$/.test(header);
}

/** An interval is named after its estimate, as in "mean-interval", since a table may have several. */
export function columnKeysOf({ headers }: Table): string[] {
  return headers.map((header, column) =>
    column > 0 && isIntervalHeader(header)
      ? `${slug(headers[column - 1]!)}-interval`
      : slug(header),
  );
}
