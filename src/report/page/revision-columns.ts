// What the list of revisions shows of each, and how its rows are compared and matched.
import { compareNaturally } from "../../model/text.js";
import type { DescribedRevision, ListedRun } from "../listed-run.js";
import { points, printable } from "../number-text.js";

type Value = string | number | undefined;

export interface Column {
  header: string;
  valueOf: (revision: DescribedRevision, run: ListedRun) => Value;
  /** Only a column of numbers has one. */
  printNumber?: (value: number) => string;
}

export interface RevisionRow {
  run: ListedRun;
  revision: DescribedRevision;
  /** One for each column. */
  values: Value[];
}

export const COLUMNS: Column[] = [
  { header: "Child", valueOf: ({ child }) => child },
  { header: "Run", valueOf: (_, { run }) => run },
  { header: "Step", valueOf: ({ step }) => step, printNumber: String },
  { header: "Parent", valueOf: ({ parent }) => parent },
  { header: "Target or goal", valueOf: aimOf },
  { header: "Status", valueOf: statusOf },
  { header: "Net change", valueOf: ({ change }) => change?.points, printNumber: points },
];

function aimOf({ goal, targets }: DescribedRevision): string | undefined {
  return goal ?? (targets.length > 0 ? targets.join(" | ") : undefined);
}

function statusOf({ status, viable }: DescribedRevision): string {
  if (viable) return status ?? "viable";
  return status ? `${status}, not viable` : "not viable";
}

export function revisionRowsOf(run: ListedRun): RevisionRow[] {
  return run.revisions.map((revision) => ({
    run,
    revision,
    values: COLUMNS.map((column) => column.valueOf(revision, run)),
  }));
}

export function printValue(value: Value, { printNumber }: Column): string {
  if (value === undefined) return "-";
  return printNumber ? printNumber(value as number) : printable(String(value));
}

/** Compares two values of one column. Empty cells come last, in either direction. */
export function compareValues(a: Value, b: Value, descending: boolean): number {
  if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
  const difference = typeof a === "number" ? a - (b as number) : compareNaturally(a, b as string);
  return descending ? -difference : difference;
}

/** The rows in which each word of the filter occurs in some text, in any case. */
export function rowsMatching(rows: readonly RevisionRow[], filter: string): RevisionRow[] {
  const words = filter.toLowerCase().split(/\s+/);
  return rows.filter(({ values }) => {
    const texts = values.filter((value) => typeof value === "string");
    return words.every((word) => texts.some((text) => text.toLowerCase().includes(word)));
  });
}
