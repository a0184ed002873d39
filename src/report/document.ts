// What a report says, apart from how it looks. All text is plain: each renderer escapes it.
import type { TableSettings } from "../model/table-settings.js";
import type { Figure } from "./figures/plot.js";
import type { ListedRun } from "./listed-run.js";

/** A number as printed, with its full value for CSV. */
export interface Printed {
  text: string;
  value: number;
}

/** Undefined is a quantity that the data can't give. */
export type Cell = string | Printed | undefined;

export interface Table {
  type: "table";
  /** Names its file, so it never comes from an input. */
  id: string;
  title: string;
  headers: string[];
  /** How many columns, from the left, hold labels. The rest hold numbers. */
  labelColumns: number;
  rows: Cell[][];
  /** The indexes of the rows that sum up others. Renderers set them apart, and never cut them. */
  pooledRows?: number[];
  notes: string[];
  /** For a header, the one under which a release gave its numbers. Those macro keys go on working. */
  released?: { headers: Record<string, string> };
  /** The table before a plan's style and settings. Its CSV file is this one's. */
  source?: Table;
  layout?: TableLayout;
}

/** How LaTeX sets a table. */
interface TableLayout extends Pick<TableSettings, "width" | "long" | "bare"> {
  fontSize?: number;
  /** For each column that stands under a level: that level, and the header without it. */
  spanned?: ({ level: string; header: string } | undefined)[];
  /** What must show even without a caption or notes, such as that the data is simulated. */
  marks?: string[];
}

export type Tone = "pass" | "caution" | "failure";

/** An estimate to draw beside its verdict. */
export interface DrawnInterval {
  estimate: number;
  /** Null is unbounded. On a log scale, so is an end at 0. */
  low: number | null;
  high: number | null;
  /** The value of no effect. */
  reference: number;
  scale: "linear" | "log";
  /** The same in words, with its unit: "+1.0 points [-1.3, +3.3]". */
  label: string;
}

export interface VerdictRow {
  question: string;
  answer: "yes" | "harm" | "no-evidence" | "ruled-out" | "cant-tell";
  /** The verdict as it is printed, such as "No evidence". Empty where the row tests nothing. */
  words: string;
  sentence: string;
  /** The id of the heading under which the question is answered in full. */
  section?: string;
  interval?: DrawnInterval;
}

export interface NextStep {
  text: string;
  /** The words of the text that name its question. Steps that differ only in these become one. */
  subject?: string;
  command?: string;
}

export type Block =
  /** An `id` is unique in its document, and never comes from an input. */
  | { type: "heading"; text: string; id: string }
  /** The `subject` says what was read. */
  | { type: "verdicts"; subject?: string; rows: VerdictRow[] }
  | { type: "next"; items: NextStep[] }
  /** A method or a detail. The page may fold it away. */
  | { type: "note"; lead: string; text: string; folded?: boolean }
  /** A `tone` sets a verdict off in colour. Its words must say the same. */
  | { type: "paragraph"; lead?: string; text: string; tone?: Tone }
  | { type: "warnings" | "list"; items: string[] }
  | { type: "code"; language: string; text: string }
  /** An edit, which only the terminal shows. Each line starts with its mark. Code never wraps. */
  | { type: "diff"; lines: string[]; wraps: boolean }
  /** The list of revisions, which only the web page's script can show. */
  | { type: "revisions"; runs: ListedRun[] }
  | Table
  | Figure;

export interface Document {
  title: string;
  blocks: Block[];
}

/** A heading that holds a user's words needs an `id` that doesn't. */
export function heading(text: string, id = text.toLowerCase().replace(/[^a-z]+/g, "-")): Block {
  return { type: "heading", text, id };
}

export const paragraph = (text: string, lead?: string): Block => ({
  type: "paragraph",
  lead,
  text,
});

/** A cell as it is printed, with a dash for a missing quantity. */
export function textOf(cell: Cell): string {
  return typeof cell === "object" ? cell.text : (cell ?? "-");
}
