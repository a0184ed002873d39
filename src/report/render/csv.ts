import { csvLine } from "../../io/write-csv.js";
import type { Table } from "../document.js";

/** Numbers keep all their digits here. A file has no title, so `mark` gets a column. */
export function renderCsv({ headers, rows }: Table, mark?: string): string {
  const values = rows.map((row) =>
    row.map((cell) => (typeof cell === "object" ? cell.value : cell)),
  );
  const lines = mark
    ? [[...headers, "Data"], ...values.map((row) => [...row, mark])]
    : [headers, ...values];
  return lines.map(csvLine).join("");
}
