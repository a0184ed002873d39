// The keys under which \result gives the cells of a report's tables.
import { groupBy } from "../../model/collections.js";
import { textOf, type Cell, type Table } from "../document.js";
import type { Section } from "../sections/analysis-sections.js";
import { columnKeysOf, exactKey, JUDGEMENTS, slug } from "./column-names.js";

type Keyed = [key: string, cell: Cell];

/**
 * Each table's lasting name, by its id: its analysis's id, a full stop, and its own name. A file's
 * name depends on the analyses that come before, and this doesn't. No file's name has a full stop.
 */
export function lastingNamesOf(sections: readonly Section[]): Map<string, string> {
  const names = new Map<string, string>();
  for (const { entry, position, tables } of sections) {
    for (const { id } of tables) {
      const unnumbered = position > 0 ? id.replace(/-\d+$/, "") : id;
      const name = unnumbered.replace(/^table-\d+-/, "");
      // A lasting name is never a file's, whose keys would take the place of its own.
      const sharedName = name === id ? `report.${name}` : name;
      names.set(id, entry ? `${exactKey(entry.id)}.${name}` : sharedName);
    }
  }
  return names;
}

/** Every cell by a key that holds no judgement, no mark and no position, and so outlasts an amendment. */
export function cellsByLastingKey(sections: readonly Section[]): Map<string, Cell> {
  const names = lastingNamesOf(sections);
  const tables = sections.flatMap((section) => section.tables).map(withoutMarks);
  const cells = tables.flatMap((table) => lastingCells(table, names.get(table.id)!));
  // Only their positions could tell apart cells that share a key, so none of them gets it.
  const alone = [...groupBy(cells, ([key]) => key).values()].filter(({ length }) => length === 1);
  return new Map(alone.flat().filter(([, cell]) => cell !== undefined));
}

function lastingCells(table: Table, name: string): Keyed[] {
  const { headers, labelColumns, rows } = table;
  const columnKeys = columnKeysOf(table);
  const isLabel = (column: number): boolean =>
    column < labelColumns && !JUDGEMENTS.includes(headers[column]!);
  return rows.flatMap((row) => {
    const labels = row.filter((_, column) => isLabel(column));
    const rowKey = labels.map((label) => exactKey(textOf(label))).join(",");
    return row.flatMap((cell, column): Keyed[] =>
      isLabel(column) ? [] : [[`${name}/${rowKey}/${columnKeys[column]}`, cell]],
    );
  });
}

/** Every cell by its table's file, all its row's labels, and its header. Release 0.1.0 gave these keys. */
export function cellsByFileKey(sections: readonly Section[]): Map<string, Cell> {
  const tables = sections.flatMap((section) => section.tables);
  const asReleased = tables.map(underReleasedHeaders);
  const cells = new Map<string, Cell>();
  for (const variant of [tables, asReleased, asReleased.map(withoutMarks)]) {
    for (const [key, cell] of uniquely(variant.flatMap(fileCells))) {
      if (!cells.has(key)) cells.set(key, cell);
    }
  }
  return cells;
}

function fileCells({ id, headers, labelColumns, rows }: Table): Keyed[] {
  const columnSlugs = headers.slice(labelColumns).map(slug);
  return rows.flatMap((row) => {
    const rowSlug = slug(row.slice(0, labelColumns).map(textOf).join(" "));
    return row
      .slice(labelColumns)
      .map((cell, column): Keyed => [`${id}/${rowSlug}/${columnSlugs[column]}`, cell]);
  });
}

/** A row may gain one of these marks when a method is corrected, so its key works without them too. */
const STANDING_MARK = / \((descriptive|held out|maybe shown)\)$/;

function withoutMarks(table: Table): Table {
  const unmarked = (cell: Cell, column: number): Cell =>
    column < table.labelColumns ? textOf(cell).replace(STANDING_MARK, "") : cell;
  return { ...table, rows: table.rows.map((row) => row.map(unmarked)) };
}

function underReleasedHeaders(table: Table): Table {
  const { headers, released } = table;
  return { ...table, headers: headers.map((header) => released?.headers[header] ?? header) };
}

/** A key that recurs gets /2, /3 and so on. Empty cells count too, so that a gap shifts no later key. */
function uniquely(cells: readonly Keyed[]): Keyed[] {
  const timesSeen = new Map<string, number>();
  return cells.flatMap(([key, cell]): Keyed[] => {
    const occurrence = (timesSeen.get(key) ?? 0) + 1;
    timesSeen.set(key, occurrence);
    if (cell === undefined) return [];
    return [[occurrence > 1 ? `${key}/${occurrence}` : key, cell]];
  });
}
