import { InputError } from "../../model/problems.js";
import { quote, suggest } from "../../model/text.js";
import { isMissingText, MISSING, SHEET_ERROR, TRUTH } from "./cell-words.js";
import { unguard } from "./formula-guard.js";

export interface Row {
  cells: string[];
  /** Counted from 1, as a spreadsheet shows it. */
  number: number;
  /** The refusal of each cell whose value is lost, by its index. It is thrown if the cell is read. */
  faults?: Map<number, () => InputError>;
}

export interface ColumnTraits {
  /** Whether the table's delimiter shows that a comma is its decimal mark. */
  decimalComma: boolean;
  /** Whether the text NA is a name here, and no missing value. */
  keepsNa?: boolean;
  /** Whether the column is none of ours. Its text is then taken as it stands, and never refused. */
  isOther?: boolean;
}

const SUMMARY = /^((grand |sub)?totals?|sum|mean|average|avg|overall):?$/i;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/;
/** 1,234 or 1.234: a thousand and more in some countries, one and a bit in others. */
const GROUPED = /^[+-]?[1-9]\d{0,2}([.,])\d{3}$/;

/** Reads one column's cells as a type. A column that the table lacks reads as empty. */
export class Column {
  constructor(
    private readonly file: string,
    /** The header as the user wrote it. */
    readonly header: string,
    readonly index: number,
    private readonly traits: ColumnTraits,
  ) {}

  get present(): boolean {
    return this.index >= 0;
  }

  error(row: Pick<Row, "number">, problem: string, cure: string): InputError {
    const place = `${this.file}, row ${row.number}, column ${quote(this.header)}`;
    return new InputError(place, problem, cure);
  }

  /** Ids are text: `007` is not `7`. */
  text(row: Row): string | undefined {
    const { keepsNa, isOther } = this.traits;
    const cell = isOther ? this.uncheckedCell(row) : this.cell(row);
    if (isPlainText(cell)) return cell;
    if (isMissingText(cell)) return keepsNa && cell === "NA" ? cell : undefined;
    if (!isOther && SHEET_ERROR.test(cell)) {
      throw this.error(row, `it holds the error ${cell}.`, "Correct or empty the cell.");
    }
    return unguard(cell);
  }

  /** Reads an id that is often absent, so that Python's and SQL's words for missing count too. */
  id(row: Row): string | undefined {
    return /^(None|null|NULL|nan|NaN)$/.test(this.cell(row)) ? undefined : this.text(row);
  }

  requiredText(row: Row): string {
    return this.text(row) ?? this.refuseEmpty(row);
  }

  choice<T extends string>(row: Row, choices: readonly T[]): T | undefined {
    const text = this.text(row);
    const choice = text?.toLowerCase().replace(/[\s_]+/g, "-") as T | undefined;
    if (choice === undefined || choices.includes(choice)) return choice;
    throw this.error(row, `${quote(text!)} is not known.`, suggest(choice, choices));
  }

  flag(row: Row): boolean | undefined {
    const cell = this.cell(row).toLowerCase();
    if (MISSING.has(cell)) return undefined;
    const value = TRUTH.get(cell) ?? toNumber(cell);
    if (value === true || value === 1) return true;
    if (value === false || value === 0) return false;
    throw this.error(row, `${quote(cell)} is neither true nor false.`, "Write true or false.");
  }

  /** Gives NaN where the task was not evaluated. */
  score(row: Row): number {
    const cell = this.cell(row);
    if (cell === "0") return 0;
    if (cell === "1") return 1;
    const word = cell.toLowerCase();
    if (MISSING.has(word)) return NaN;
    if (TRUTH.has(word)) return Number(TRUTH.get(word));
    if (!this.traits.decimalComma && GROUPED.exec(cell)?.[1] === ",") this.refuseGrouped(row);
    const value = word.endsWith("%") ? toNumber(word.slice(0, -1).trim(), -2) : toNumber(word);
    if (value !== undefined) return value;
    throw this.error(
      row,
      `${quote(cell)} can't be read as a score.`,
      "Write a number, true/false, pass/fail or yes/no, or leave it empty if it wasn't evaluated.",
    );
  }

  /** A number that is 0 or more. */
  amount(row: Row): number | undefined {
    const cell = this.cell(row);
    if (MISSING.has(cell.toLowerCase())) return undefined;
    const thousandsSeparator = this.traits.decimalComma ? "." : ",";
    if (GROUPED.exec(cell)?.[1] === thousandsSeparator) this.refuseGrouped(row);
    const value = toNumber(cell.toLowerCase());
    if (value !== undefined && value >= 0) return value;
    throw this.error(row, `${quote(cell)} is not a number, 0 or more.`, "Correct it.");
  }

  whole(row: Row): number | undefined {
    const value = this.amount(row);
    if (value === undefined || Number.isSafeInteger(value)) return value;
    throw this.error(row, `${quote(this.cell(row))} is not a whole number.`, "Correct it.");
  }

  /** A spreadsheet's summary row has numbers in every column, so only its label gives it away. */
  refuseSummary(row: Row): void {
    if (!SUMMARY.test(this.cell(row))) return;
    const problem = `${quote(this.cell(row))} looks like a summary of the other rows.`;
    throw this.error(row, problem, "Delete the row, or rename it if it is data.");
  }

  refuseEmpty(row: Row): never {
    if (this.cell(row) === "NA") {
      const cure = "Fill it in, or delete the row. If NA is a name, write it as 'NA everywhere.";
      throw this.error(row, "this cell is empty, since NA means missing.", cure);
    }
    throw this.error(row, "this cell is empty.", "Fill it in, or delete the row.");
  }

  private refuseGrouped(row: Row): never {
    throw this.error(
      row,
      `${quote(this.cell(row))} could have a decimal mark or a thousands separator.`,
      "Write it without a separator, or with another number of decimals.",
    );
  }

  private cell(row: Row): string {
    const refusal = row.faults?.get(this.index);
    if (refusal) throw refusal();
    return this.uncheckedCell(row);
  }

  private uncheckedCell(row: Row): string {
    return this.index < 0 ? "" : (row.cells[this.index] ?? "").trim();
  }
}

/** This spares most ids every further check. Whatever has a special meaning starts with N or a sign. */
function isPlainText(cell: string): boolean {
  const first = cell[0];
  return first !== undefined && first !== "N" && first !== "#" && first !== "<" && first !== "'";
}

/** Shifts the decimal point in the text, since 57 / 100 is not the number written 0.57. */
function toNumber(text: string, exponent = 0): number | undefined {
  const plain = text.replace(",", ".").replace("−", "-");
  if (!DECIMAL.test(plain)) return undefined;
  const value = Number(exponent === 0 ? plain : `${plain}e${exponent}`);
  return Number.isFinite(value) ? value : undefined;
}
