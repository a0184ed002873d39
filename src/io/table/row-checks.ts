// Decides which of a table's rows go to its reader, and looks for what would be misread in them.
import { InputError, type Warn } from "../../model/problems.js";
import { count, quote } from "../../model/text.js";
import { isBlank, isFilled } from "./cell-grid.js";
import type { Row } from "./column.js";
import type { FoundHeader } from "./find-header.js";
import { isIndexHeader, UNNAMED_INDEX, type Header, type TableSpec, type Twins } from "./header.js";

/** How many rows a table held, without its header. The rest went to the table's reader. */
export interface RowCount {
  found: number;
  /** Rows that hold nothing in any column that is read, or only the header again. */
  blank: number;
  /** Rows that hold something, such as a title, above the header. */
  aboveHeader: number;
}

/** All that is known of a table before its rows. */
export interface TableShape {
  found: FoundHeader;
  header: Header;
  twins: Twins[];
  spec: TableSpec;
}

/** The levels of a pandas MultiIndex, as JSON holds them. */
const SEVERAL_LEVELS = /^\(.*, .*\)$/;
const ROW_NUMBER = /^-?[\d.]*$/;

export class RowChecks {
  private readonly file: string;
  private readonly headerRow: Row;
  /** How many cells a row has, up to the last that has a header. */
  private readonly width: number;
  /** How many cells a row needs to reach every column that it may not stop short of. */
  private readonly essentialWidth: number;
  private readonly indexesRead: number[];
  private readonly twinsRead: Twins[];
  /** The columns among and after the named ones that have no header, until one is warned of. */
  private headless: number[];
  private isFirstRow = true;
  private someRowEndedEmpty = false;

  constructor(
    private readonly shape: TableShape,
    private readonly rows: RowCount,
    private readonly warn: Warn,
  ) {
    const { found, header, twins, spec } = shape;
    const { cells } = found.row;
    this.file = header.file;
    this.headerRow = found.row;
    this.width = cells.findLastIndex(isFilled) + 1;
    const essential = spec.required.concat(spec.essential ?? []);
    this.essentialWidth = Math.max(...essential.map((name) => header.columns[name]!.index)) + 1;
    this.indexesRead = indexesRead(header, spec);
    this.twinsRead = twins.filter(({ first }) => this.indexesRead.includes(first.index));
    const firstNamed = cells.findIndex(isFilled);
    this.headless = [...cells.keys()].filter((at) => at > firstNamed && !isFilled(cells[at]));
  }

  /** Counts a row, and returns whether it is one for the table's reader. */
  admit(row: Row, ended: boolean): boolean {
    if (row.number === this.headerRow.number) return false;
    this.rows.found++;
    const holdsData = this.holdsData(row);
    if (!holdsData && isBlank(row.cells)) return this.leaveOut("blank");
    if (row.number < this.headerRow.number) return this.leaveOut("aboveHeader");

    // Some writers drop empty cells at the end of a row, but so does a cut-off file.
    if (row.cells.length !== this.width) this.checkWidth(row, ended);
    if (this.headless.length > 0) this.checkHeadless(row);
    if (this.twinsRead.length > 0) this.checkTwins(row);
    if (!holdsData || this.repeatsHeader(row)) return this.leaveOut("blank");
    if (this.isFirstRow) this.checkIndex(row);
    this.isFirstRow = false;
    if (!ended) this.checkLastCell(row);
    this.someRowEndedEmpty ||= row.cells[this.width - 1] === "";
    return true;
  }

  private leaveOut(reason: "blank" | "aboveHeader"): false {
    this.rows[reason]++;
    return false;
  }

  private holdsData({ cells }: Row): boolean {
    for (const index of this.indexesRead) {
      if (isFilled(cells[index])) return true;
    }
    return false;
  }

  /** Files that were joined, or written by appending, have their header again further down. */
  private repeatsHeader({ cells }: Row): boolean {
    const headers = this.headerRow.cells;
    if (cells[this.width - 1] !== headers[this.width - 1]) return false;
    return this.width > 1 && headers.every((header, index) => cells[index] === header);
  }

  private checkWidth({ cells, number }: Row, ended: boolean): void {
    const { width } = this;
    // A spreadsheet makes every row as wide as the widest, so a note beside the table shifts nothing.
    if (cells.length === this.headerRow.cells.length) return;
    const least = ended ? this.essentialWidth : width;
    if (cells.length >= least && isBlank(cells.slice(width))) return;
    throw new InputError(
      `${this.file}, row ${number}`,
      `it has ${count(cells.length, "cell")} where the header has ${width}.`,
      cells.length < width
        ? "If the file is cut off, restore it; otherwise complete the row, or delete it."
        : "Put quotes around any cell that holds the delimiter, or give the column a header.",
    );
  }

  private checkHeadless({ cells, number }: Row): void {
    const index = this.headless.find((at) => isFilled(cells[at]));
    if (index === undefined) return;
    this.headless = [];
    this.warn(
      "unused-column",
      "Cells that have no header were not read. If they are data, give their column one.",
      `${this.file} (row ${number}, column ${index + 1})`,
    );
  }

  private checkTwins(row: Row): void {
    for (const { first, second } of this.twinsRead) {
      if ((row.cells[first.index] ?? "") === (row.cells[second.index] ?? "")) continue;
      const problem = `two columns have this header, and they differ in row ${row.number}.`;
      throw second.error(this.headerRow, problem, "Rename or delete one of them.");
    }
  }

  /** An index of numbers is taken to count the rows. One of text is data, which mustn't be lost. */
  private checkIndex({ cells }: Row): void {
    const { assumedIds } = this.shape.found;
    if (assumedIds && ROW_NUMBER.test(cells[assumedIds.index]?.trim() ?? "")) {
      throw assumedIds.refusal;
    }
    const firstNamed = this.headerRow.cells.findIndex(isFilled);
    for (const [index, header] of this.headerRow.cells.entries()) {
      const isIndex = isFilled(header) ? isIndexHeader(header) : index < firstNamed;
      if (!isIndex && index !== assumedIds?.index) continue;
      const label = cells[index]?.trim() ?? "";
      if (this.indexesRead.includes(index)) {
        if (SEVERAL_LEVELS.test(label)) throw this.severalLevels(label);
      } else if (!ROW_NUMBER.test(label) && !this.indexesRead.some((at) => cells[at] === label)) {
        this.warnOfUnusedIndex();
      }
    }
  }

  private warnOfUnusedIndex(): void {
    this.warn(
      "unused-column",
      "An index or row names hold text, and were not used. If they are a column of ours, map " +
        `them with --column OURS=${UNNAMED_INDEX}.`,
      this.file,
    );
  }

  private severalLevels(id: string): InputError {
    return new InputError(
      this.file,
      `its index has several levels without names, as in ${quote(id)}.`,
      "Save them as columns: in pandas, call reset_index() first.",
    );
  }

  /** A file that is cut off after its last delimiter, or a decimal point, still has a whole row. */
  private checkLastCell({ cells, number }: Row): void {
    const lastIndex = this.width - 1;
    if (cells.length !== this.width || !this.indexesRead.includes(lastIndex)) return;
    const mayBeEmpty = this.someRowEndedEmpty && this.essentialWidth < this.width;
    const cell = cells[lastIndex]!;
    if (cell === "" ? mayBeEmpty : !/^-?\d+[.,]$/.test(cell)) return;
    this.warn(
      "incomplete-record",
      "A table ends where a value should follow, so it may be cut off. Restore it, or add a line " +
        "end after its last row if it is whole.",
      `${this.file} (row ${number})`,
    );
  }
}

function indexesRead({ columns, others }: Header, { open, isScoreHeader }: TableSpec): number[] {
  const ours = Object.values(columns).filter((column) => column.present);
  const othersRead = open ? others.filter(({ header }) => isScoreHeader?.(header) ?? true) : [];
  return [...ours, ...othersRead].map(({ index }) => index);
}
