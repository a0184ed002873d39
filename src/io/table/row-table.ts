// A caller's data in memory, presented as a table so that it meets the same checks as a file.
import { checkLimit } from "../../model/limits.js";
import { InputError } from "../../model/problems.js";
import { quote } from "../../model/text.js";
import { typedRow, type TableFile } from "./cell-grid.js";
import type { Row } from "./column.js";

/** The part of an Arquero table that is read. Its rows are taken as it is filtered and ordered. */
export interface ColumnTable {
  columnNames(): string[];
  numRows(): number;
  array(name: string): ArrayLike<unknown>;
}

/** An array with an object for each row, or an Arquero table. */
export type Rows = readonly object[] | ColumnTable;

/** Either kind of `Rows`, behind one interface. */
interface Grid {
  keys: string[];
  length: number;
  valueAt(rowIndex: number, keyIndex: number): unknown;
}

/** Rows as a table called `label`. They are counted from 1, as the records of a JSON file are. */
export function rowTable(rows: Rows, label: string): TableFile {
  return {
    label,
    async open(_warn, use) {
      const grid = gridOf(rows, label);
      const header: Row = { cells: grid.keys.map((key) => key.normalize()), number: 0 };
      const each = (onRow: (row: Row, ended: boolean) => void): void => {
        for (let index = 0; index < grid.length; index++) {
          onRow(typedRow(valuesOf(grid, index, label), label, index + 1), true);
        }
      };
      await use([{ rows: [header], decimalComma: false, typed: true, each }]);
    },
  };
}

/** Yields a copy of each row as JSON would hold it, for readers that need its nested values. */
export function* rowRecords(
  rows: Rows,
  label: string,
): Generator<{ record: Record<string, unknown>; number: number }> {
  const grid = gridOf(rows, label);
  for (let index = 0; index < grid.length; index++) {
    const values = valuesOf(grid, index, label);
    const row = Object.fromEntries(grid.keys.map((key, keyIndex) => [key, values[keyIndex]]));
    const json = JSON.stringify(row, (_, value: unknown) =>
      typeof value === "bigint" ? String(value) : value,
    );
    yield { record: JSON.parse(json) as Record<string, unknown>, number: index + 1 };
  }
}

/** Refuses what is no table, which the type checker can't do for JavaScript callers. */
export function checkRows(value: unknown, label: string): asserts value is Rows {
  if (Array.isArray(value) || isColumnTable(value)) return;
  throw new InputError(
    label,
    `it is ${describeKind(value)}, not a table.`,
    "Give an array with an object for each row, or an Arquero table.",
  );
}

function isColumnTable(value: unknown): value is ColumnTable {
  if (typeof value !== "object" || value === null) return false;
  const { columnNames, numRows, array } = value as Record<string, unknown>;
  return [columnNames, numRows, array].every((method) => typeof method === "function");
}

function gridOf(rows: Rows, label: string): Grid {
  checkLimit("rows", isColumnTable(rows) ? rows.numRows() : rows.length, label);
  const grid = isColumnTable(rows) ? gridOfColumns(rows) : gridOfObjects(rows, label);
  if (grid.keys.length === 0) {
    throw new InputError(
      label,
      "the table is empty.",
      "Give it rows. Leave it out if it is optional.",
    );
  }
  return grid;
}

function gridOfColumns(table: ColumnTable): Grid {
  const keys = table.columnNames();
  const columns = keys.map((key) => table.array(key));
  return {
    keys,
    length: table.numRows(),
    valueAt: (rowIndex, keyIndex) => columns[keyIndex]![rowIndex],
  };
}

/** Rows needn't share their keys. As in JSON, a key whose value is undefined is absent. */
function gridOfObjects(rows: readonly unknown[], label: string): Grid {
  const seen = new Set<string>();
  for (const [index, row] of rows.entries()) {
    if (!isPlainObject(row)) {
      throw new InputError(
        `${label}, row ${index + 1}`,
        `it is ${describeKind(row)}, not a row.`,
        "Give each row as a plain object, with a key for each column.",
      );
    }
    for (const key of Object.keys(row)) {
      if (row[key] !== undefined) seen.add(key);
    }
  }
  const keys = [...seen];
  return {
    keys,
    length: rows.length,
    valueAt(rowIndex, keyIndex) {
      const row = rows[rowIndex] as Record<string, unknown>;
      const key = keys[keyIndex]!;
      // A column may be called "constructor", which a row without it would inherit.
      return Object.hasOwn(row, key) ? row[key] : undefined;
    },
  };
}

function valuesOf(grid: Grid, rowIndex: number, label: string): unknown[] {
  return grid.keys.map((key, keyIndex) => {
    const value = grid.valueAt(rowIndex, keyIndex);
    if (!isScalar(value))
      checkValue(value, `${label}, row ${rowIndex + 1}, column ${quote(key)}`, []);
    return value;
  });
}

/** Refuses a value that no file could hold, such as a Set, which JSON would save as `{}`. */
function checkValue(value: unknown, place: string, containers: readonly unknown[]): void {
  if (isScalar(value)) return;
  const cure = "Give text, a number, true or false, a date, or an array of these.";
  if (!Array.isArray(value) && !isPlainObject(value)) {
    throw new InputError(place, `it holds ${describeKind(value)}, which can't be read.`, cure);
  }
  if (containers.includes(value)) {
    throw new InputError(place, "it holds a value that contains itself.", cure);
  }
  const path = [...containers, value];
  checkLimit("nesting", path.length, place);
  for (const inner of Object.values(value)) checkValue(inner, place, path);
}

function isScalar(value: unknown): boolean {
  if (typeof value === "object") return value === null || value instanceof Date;
  return typeof value !== "function" && typeof value !== "symbol";
}

/** Whether an object's keys hold all that it means, which is not so for a Map or where it has `toJSON`. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return kindOf(value) === "Object" && typeof (value as { toJSON?: unknown }).toJSON !== "function";
}

/** "Array", "Map", "Promise", "Null" and so on. */
function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/** A value's kind in words, such as "text" or "an array". */
export function describeKind(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (typeof value === "string") return "text";
  if (typeof value !== "object") return `a ${typeof value}`;
  if (Array.isArray(value)) return "an array";
  if (isPlainObject(value)) return "an object";
  const kind = kindOf(value);
  return kind === "Object" ? "an object with a toJSON method" : `an object of the class ${kind}`;
}
