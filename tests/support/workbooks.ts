import { zipOf } from "./dgm.js";

/** A string that starts with a space is a cell's XML after its address. Null is no cell. */
export type Cell = string | number | null;

export interface SheetPlan {
  name: string;
  /** Absent for a chart sheet. */
  rows?: Cell[][];
  merged?: string[];
  hidden?: boolean;
}

const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** The cells of CSV without quotes. */
export const gridOf = (csv: string): Cell[][] =>
  csv
    .trimEnd()
    .split("\n")
    .map((line) => line.split(","));

function cellXml(cell: Cell, address: string) {
  if (cell === null || cell === "") return "";
  if (typeof cell === "number") return `<c r="${address}"><v>${cell}</v></c>`;
  if (cell.startsWith(" ")) return `<c r="${address}"${cell}</c>`;
  return `<c r="${address}" t="inlineStr"><is><t>${cell}</t></is></c>`;
}

function sheetXml({ rows = [], merged = [] }: SheetPlan) {
  const rowsXml = rows.map((cells, i) => {
    const cellsXml = cells.map((cell, j) => cellXml(cell, `${"ABCDEFGHIJ"[j]}${i + 1}`));
    return `<row r="${i + 1}">${cellsXml.join("")}</row>`;
  });
  const ranges = merged.map((range) => `<mergeCell ref="${range}"/>`).join("");
  return `<worksheet><sheetData>${rowsXml.join("")}</sheetData><mergeCells>${ranges}</mergeCells></worksheet>`;
}

/** The least that makes an .xlsx file. `settings` is XML for the workbook as a whole. */
export function workbookOf(sheets: SheetPlan[], settings = "") {
  const tags = sheets.map(
    ({ name, hidden }, i) =>
      `<sheet name="${name}" state="${hidden ? "hidden" : "visible"}" r:id="s${i}"/>`,
  );
  const links = sheets.map(
    ({ rows }, i) =>
      `<Relationship Id="s${i}" Type="${RELATIONSHIPS}/${rows ? "worksheet" : "chartsheet"}" Target="s${i}.xml"/>`,
  );
  return zipOf({
    "xl/workbook.xml": `<workbook xmlns:r="${RELATIONSHIPS}"><sheets>${tags.join("")}</sheets>${settings}</workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${links.join("")}</Relationships>`,
    ...Object.fromEntries(sheets.map((sheet, i) => [`xl/s${i}.xml`, sheetXml(sheet)])),
  });
}
