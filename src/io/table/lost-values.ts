// read-excel-file gives an empty cell for #DIV/0!, for a formula that was never computed, and for
// all but the first of merged cells. Each would pass for a missing value, so they are put back.
import { InputError } from "../../model/problems.js";
import { addFault, isBlank } from "./cell-grid.js";
import type { Row } from "./column.js";
import type { SheetXml } from "./sheet-xml.js";

/** A cell whose value can't be known. */
interface LostCell {
  /** Such as D5. */
  address: string;
  /** What stands in for the value. */
  text: string;
  problem: string;
  cure: string;
}

/** Captures a cell's attributes and its content. */
const CELL = /<(?:\w+:)?c\s([^>]*[^>/])>(.*?)<\/(?:\w+:)?c>/gs;
const FORMULA = /<(?:\w+:)?f[\s/>]/;
const VALUE = /<(?:\w+:)?v(?:\s[^>]*)?\/?>([^<]*)/;
const MERGED_RANGE = /<(?:\w+:)?mergeCell\s[^>]*\bref="([A-Z]+\d+):([A-Z]+\d+)"/g;
const ADDRESS = /\br="([A-Z]{1,3}\d{1,7})"/;

const UNCOMPUTED = {
  text: "(never computed)",
  problem: "its formula has never been computed.",
  cure: "Open the workbook in a spreadsheet, recalculate it, and save it.",
};

/** Changes the rows in place. A lost cell refuses the table only if its column is read. */
export function restoreLostValues(rows: Row[], sheet: SheetXml, label: string): void {
  for (const { address, text, problem, cure } of lostCells(sheet)) {
    const { rowIndex, index } = positionOf(address);
    while (rows.length <= rowIndex) rows.push({ cells: [], number: rows.length + 1 });
    const row = rows[rowIndex]!;
    while (row.cells.length < index) row.cells.push("");
    row.cells[index] = text;
    addFault(row, index, () => new InputError(`${label}, cell ${address}`, problem, cure));
  }
  const width = rows.reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
  for (const { cells } of rows.filter((row) => row.cells.length > 0)) {
    while (cells.length < width) cells.push("");
  }
  for (const [, first, last] of sheet.xml.matchAll(MERGED_RANGE)) {
    fillMerged(rows, first!, last!, label);
  }
}

function lostCells({ xml, awaitsComputing }: SheetXml): LostCell[] {
  if (!FORMULA.test(xml) && !xml.includes('t="e"')) return [];
  const lost: LostCell[] = [];
  const computed: { address: string; value: string }[] = [];
  for (const [, attributes = "", content = ""] of xml.matchAll(CELL)) {
    const address = ADDRESS.exec(attributes)?.[1];
    if (address === undefined) continue;
    const value = VALUE.exec(content)?.[1];
    if (value && attributes.includes('t="e"')) {
      // #N/A does mean missing.
      if (value !== "#N/A") lost.push(errorCell(address, value));
    } else if (FORMULA.test(content)) {
      // A formula whose result is empty text is marked as text.
      const hasValue = value !== undefined && (value !== "" || attributes.includes('t="str"'));
      if (hasValue) computed.push({ address, value });
      else lost.push({ address, ...UNCOMPUTED });
    }
  }
  // XlsxWriter stores 0 as the result of every formula.
  if (!awaitsComputing || computed.some(({ value }) => value !== "0")) return lost;
  return lost.concat(computed.map(({ address }) => ({ address, ...UNCOMPUTED })));
}

function errorCell(address: string, error: string): LostCell {
  const problem = `it holds the error ${error}.`;
  return { address, text: error, problem, cure: "Correct or empty the cell." };
}

/**
 * A value that is merged downwards holds for each of its rows. One that is merged across columns
 * may hold for each, or be a remark, so the further columns can't be read there.
 */
function fillMerged(rows: Row[], first: string, last: string, label: string): void {
  const start = positionOf(first);
  const end = positionOf(last);
  const text = rows[start.rowIndex]?.cells[start.index];
  if (!text) return;
  const fault = rows[start.rowIndex]!.faults?.get(start.index);
  const mergedAcross = (): InputError =>
    new InputError(
      `${label}, cells ${first}:${last}`,
      "they are merged across columns.",
      "Unmerge them, and give each column its own value.",
    );
  for (const row of rows.slice(start.rowIndex, end.rowIndex + 1)) {
    // A row that holds nothing else only makes the one above it taller.
    if (isBlank(row.cells)) continue;
    row.cells[start.index] = text;
    if (fault) addFault(row, start.index, fault);
    const lastIndex = Math.min(end.index, row.cells.length - 1);
    for (let index = start.index + 1; index <= lastIndex; index++) {
      addFault(row, index, mergedAcross);
    }
  }
}

/** Both are counted from 0, so D5 has the row index 4 and the index 3. */
function positionOf(address: string): { rowIndex: number; index: number } {
  const letters = address.replace(/\d+$/, "");
  const column = [...letters].reduce((sum, letter) => sum * 26 + parseInt(letter, 36) - 9, 0);
  return { rowIndex: Math.max(0, Number(address.slice(letters.length)) - 1), index: column - 1 };
}
