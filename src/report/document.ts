// What a report says, apart from how it looks. All text is plain: each renderer escapes it.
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
  notes: string[];
  /** The id or the headers under which a release gave these numbers. Those macro keys go on working. */
  released?: { id?: string; headers?: Record<string, string> };
}

export type Tone = "pass" | "caution" | "failure";

export type Block =
  | { type: "heading"; text: string }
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

export const heading = (text: string): Block => ({ type: "heading", text });

export const paragraph = (text: string, lead?: string): Block => ({
  type: "paragraph",
  lead,
  text,
});

/** A cell as it is printed, with a dash for a missing quantity. */
export function textOf(cell: Cell): string {
  return typeof cell === "object" ? cell.text : (cell ?? "-");
}
