import type { CellKey } from "./stream-cells.js";
import { groupBy } from "../../model/collections.js";
import type { Table } from "../../report/document.js";
import { reasonNotes } from "../../report/row-labels.js";

export const labelOf = ({ system, order, group }: CellKey): string =>
  `${system}, ${order}, ${group}`;

/** A table with a row for each item, after its system, order and group. `explained` are the keys whose absence gets a note. */
export function cellTable<Item extends CellKey & { absent?: Record<string, string> }>(
  {
    id,
    title,
    headers,
    notes,
    explained = [],
  }: Pick<Table, "id" | "title" | "headers" | "notes"> & { explained?: string[] },
  items: readonly Item[],
  cellsOf: (item: Item) => Table["rows"][number],
): Table {
  return {
    type: "table",
    id,
    title,
    headers: ["Group", "System", "Order", ...headers],
    labelColumns: 3,
    rows: [...groupBy(items, ({ group }) => group).values()]
      .flat()
      .map((item) => [item.group, item.system, item.order, ...cellsOf(item)]),
    notes: [
      ...notes,
      ...reasonNotes(
        items.map((item) => ({ label: `[${labelOf(item)}]`, result: item })),
        explained,
      ),
    ],
  };
}

/** The system, and its order where the items have several. */
export function namer(items: readonly CellKey[]): (item: CellKey) => string[] {
  const several = new Set(items.map(({ order }) => order)).size > 1;
  return ({ system, order }) => (several ? [system, order] : [system]);
}
