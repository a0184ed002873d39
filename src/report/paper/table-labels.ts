// A plan's labels and order, as they apply to tables and names. Numbers, verdicts and statuses are never relabelled.
import type { CoreResults } from "../../engine/core-results.js";
import { groupBy } from "../../model/collections.js";
import { textOf, type Cell, type Table } from "../document.js";
import { JUDGEMENTS } from "./column-names.js";

export type Labels = ReadonlyMap<string, string>;

/** What joins names in a label such as "H1, A1", "planted (strict)", "from run-1" or "scope = whole or module". */
const JOINT = /(, |; |: | = | or | for |\bfrom | ?\(|\))/;

function nameColumns({ headers, labelColumns }: Table): number[] {
  return headers.flatMap((header, column) =>
    column < labelColumns && !JUDGEMENTS.includes(header) ? column : [],
  );
}

/** The names that a label is made of. A name that holds a joint itself is matched only whole. */
function partsOf(label: string): string[] {
  return label.split(JOINT).filter((part, index) => index % 2 === 0 && part !== "");
}

/** Every name that labels or an order could apply to. */
export function namesInTable(table: Table): Set<string> {
  const columns = nameColumns(table);
  const labels = table.rows.flatMap((row) => columns.map((column) => textOf(row[column])));
  return new Set([...table.headers, ...labels, ...labels.flatMap(partsOf)]);
}

export function relabel(text: string, labels: Labels): string {
  const relabelPart = (part: string, index: number): string =>
    index % 2 === 0 ? (labels.get(part) ?? part) : part;
  return labels.get(text) ?? text.split(JOINT).map(relabelPart).join("");
}

/** Takes a name, or a label made of names, and never a sentence: that could hold a verdict or a number. */
export type Namer = (name: string) => string;

export function labelsIn({ style }: Pick<CoreResults, "style">): Labels {
  return new Map(Object.entries(style?.labels ?? {}));
}

export function namerOf(results: Pick<CoreResults, "style">): Namer {
  const labels = labelsIn(results);
  return (name) => relabel(name, labels);
}

export function relabelled(table: Table, labels: Labels): Table {
  if (labels.size === 0) return table;
  const columns = nameColumns(table);
  const relabelCell = (cell: Cell, column: number): Cell =>
    cell !== undefined && columns.includes(column) ? relabel(textOf(cell), labels) : cell;
  return {
    ...table,
    headers: table.headers.map((header) => labels.get(header) ?? header),
    rows: table.rows.map((row) => row.map(relabelCell)),
    // A note may name rows, and must call them what the table does.
    notes: table.notes.map((note) =>
      note.replace(/(?<=^|\. ).+?(?=\.(?: |$)|$)/g, (sentence) => relabel(sentence, labels)),
    ),
  };
}

/** The names that `order` lists come first. The others keep their order. */
export function inOrder(names: readonly string[], order: readonly string[]): string[] {
  const rankOf = (name: string): number => {
    const rank = [name, partsOf(name)[0]].map((part) => order.indexOf(part!)).find((at) => at >= 0);
    return rank ?? order.length;
  };
  return names.toSorted((a, b) => rankOf(a) - rankOf(b));
}

interface NamedRow {
  row: Cell[];
  names: string[];
}

/** Rows move only among those that share the labels before, and never past a pooled row. */
export function ordered(table: Table, order: readonly string[]): Table {
  const columns = nameColumns(table);
  const namesOf = (row: readonly Cell[]): string[] =>
    columns.flatMap((column) => {
      const label = textOf(row[column]);
      return order.includes(label) ? label : partsOf(label);
    });
  const pooled = new Set(table.pooledRows);
  const stretches: NamedRow[][] = [];
  for (const [index, row] of table.rows.entries()) {
    if (index === 0 || pooled.has(index) !== pooled.has(index - 1)) stretches.push([]);
    stretches.at(-1)!.push({ row, names: namesOf(row) });
  }
  const rows = stretches.flatMap((stretch) => sorted(stretch, order, 0)).map(({ row }) => row);
  return { ...table, rows };
}

function sorted(rows: NamedRow[], order: readonly string[], depth: number): NamedRow[] {
  const isOrdered = ({ names }: NamedRow): boolean =>
    names.slice(depth).some((name) => order.includes(name));
  if (!rows.some(isOrdered)) return rows;
  const groups = groupBy(rows, ({ names }) => names[depth] ?? "");
  // A row without a name at this depth stands for the whole of those that have one.
  const names = inOrder(
    [...groups.keys()],
    groups.keys().next().value === "" ? ["", ...order] : order,
  );
  return names.flatMap((name) => sorted(groups.get(name)!, order, depth + 1));
}
