// The numbers of a report's tables and figures.
import type { ReportStyle } from "../model/report-style.js";
import type { Table } from "./document.js";
import type { Figure } from "./figures/plot.js";

/** The released ids hold the numbers of He (2026). */
const PAPER_NUMBERS = { table: /^table-(\d+)-/, figure: /^figure-(\d+)$/ };
const NAMES = { table: "Table", figure: "Figure" };

/** Returns a function to call on each table and figure in the order of their appearance. */
export function numberer(
  style: ReportStyle = {},
): <Item extends Table | Figure>(item: Item) => Item {
  const used = { table: new Set<string>(), figure: new Set<string>() };
  return (item) => {
    const numbers = used[item.type];
    const number =
      style.numbering === "paper"
        ? PAPER_NUMBERS[item.type].exec(item.id)?.[1]
        : String(numbers.size + 1);
    // Only the first analysis of a kind has the paper's number.
    if (number === undefined || numbers.has(number)) return item;
    numbers.add(number);
    return { ...item, title: `${NAMES[item.type]} ${number}. ${item.title}` };
  };
}

/** How prose refers to a figure that has been through `numberer`: by its number, or else its title. */
export function referenceTo({ title }: Figure): string {
  return /^Figure \d+(?=\. )/.exec(title)?.[0] ?? `the figure "${title}"`;
}

/** A title without the number that `numberer` gave it. LaTeX numbers its floats itself. */
export function unnumbered(title: string): string {
  return title.replace(/^(Table|Figure) \d+\. /, "");
}
