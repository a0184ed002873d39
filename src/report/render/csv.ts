import { csvLine } from "../../io/write-csv.js";
import type { Table } from "../document.js";

/**
 * Programs read this, so numbers keep all their digits, and no label or setting of a plan applies.
 * A CSV file has no title to carry `mark`, so that gets a column.
 */
export function renderCsv(table: Table, mark?: string): string {
  const { headers, rows } = table.source ?? table;
  const headerLine = csvLine(mark ? [...headers, "Data"] : headers);
  const rowLines = rows.map((row) => {
    const values = row.map((cell) => (typeof cell === "object" ? cell.value : cell));
    return csvLine(mark ? [...values, mark] : values);
  });
  return headerLine + rowLines.join("");
}
