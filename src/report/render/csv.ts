import { csvLine } from "../../io/write-csv.js";
import type { Table } from "../document.js";

/** Numbers keep all their digits here. A CSV file has no title to carry `mark`, so that gets a column. */
export function renderCsv({ headers, rows }: Table, mark?: string): string {
  const headerLine = csvLine(mark ? [...headers, "Data"] : headers);
  const rowLines = rows.map((row) => {
    const values = row.map((cell) => (typeof cell === "object" ? cell.value : cell));
    return csvLine(mark ? [...values, mark] : values);
  });
  return headerLine + rowLines.join("");
}
