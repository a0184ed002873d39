import { textOf, type Table } from "../document.js";
import {
  columnsOf,
  isBrief,
  isOverlong,
  isWordy,
  printedParts,
  type Column,
} from "./html-columns.js";
import { anchorOf, classes, escape, scrollable, tag } from "./html-markup.js";
import { renderSaveLinks, type FolderFiles } from "./html-save-links.js";

/** A table of up to this many rows is kept on one printed page. */
const MOST_ROWS_KEPT_TOGETHER = 15;

/** A table too wide for paper comes twice: whole for the screen, and in parts for print. */
export function renderTable(table: Table, files: FolderFiles): string {
  const { id, title, rows, notes } = table;
  const columns = columnsOf(table);
  const parts = printedParts(columns, table.labelColumns);
  const isSplit = parts.length > 1;
  const whole = tag("p", title, ' class="title"') + scrollable(renderGrid(table, columns));
  const body = isSplit
    ? `<div class="screen-only">${whole}</div>${renderParts(table, parts)}`
    : whole;
  const footnotes = notes.map((note) => tag("p", note)).join("");
  const links = renderSaveLinks(`tables/${id}`, title, files);
  const look = classes("table", rows.length * parts.length <= MOST_ROWS_KEPT_TOGETHER && "short");
  return `<figure id="${anchorOf(table)}"${look}>${body}<figcaption>${footnotes}${links}</figcaption></figure>`;
}

function renderParts(table: Table, parts: readonly Column[][]): string {
  const grids = parts.map((columns, index) => {
    const title = `${table.title} (part ${index + 1} of ${parts.length})`;
    return tag("p", title, ' class="title"') + renderGrid(table, columns);
  });
  return `<div class="print-only">${grids.join("")}</div>`;
}

function renderGrid(
  { title, headers, rows, pooledRows }: Table,
  columns: readonly Column[],
): string {
  const pooled = new Set(pooledRows);
  const head = columns.map(({ index, holdsWords }) => {
    const header = headers[index]!;
    const look = classes(
      holdsWords && "label",
      isWordy(header) && "wordy",
      isOverlong(header, true) && "overlong",
    );
    return tag(header === "" ? "td" : "th", header, look);
  });
  const body = rows.map((row, rowIndex) => {
    const cells = columns.map((column) => renderCell(textOf(row[column.index]), column));
    return `<tr${classes(pooled.has(rowIndex) && "pooled")}>${cells.join("")}</tr>`;
  });
  // A caption would scroll away with the table, so the title that is seen stands outside its frame.
  const attributes = `aria-label="${escape(title)}" style="--columns: ${columns.length}"`;
  return `<table ${attributes}><thead><tr>${head.join("")}</tr></thead><tbody>\n${body.join("\n")}\n</tbody></table>`;
}

function renderCell(text: string, { holdsWords }: Column): string {
  const look = classes(
    holdsWords && "label",
    holdsWords && isBrief(text) && "brief",
    isWordy(text) && "wordy",
    isOverlong(text, holdsWords) && "overlong",
  );
  return tag("td", text, look);
}
