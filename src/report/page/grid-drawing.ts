import type { TaskGrid } from "../../model/task-grid.js";
import { gridRows, type GridCell, type GridRow, type State } from "../grid-cells.js";
import type { DescribedRevision } from "../listed-run.js";
import { controls, element, scrollableTable } from "./dom.js";

const STATES: State[] = ["passed", "failed", "repaired", "broken", "not evaluated"];

/** A revision's directedness, spread and net change, and its tasks with the parent beside the child. */
export function gridOf(
  grid: TaskGrid,
  { parent, child, targets, notes }: DescribedRevision,
): HTMLElement[] {
  const heading = element("h3", {}, `${child} of ${grid.run}, from ${parent}`);
  const summary = element("p", {}, notes.join(" "));
  const rows = gridRows(grid, parent, child!, targets);
  if (!rows) return [heading, summary, element("p", {}, whyAbsent(grid))];

  const keys = STATES.map((state) => element("span", {}, symbolOf(state), ` ${state}`));
  const headers = ["Tasks", "Parent", "Child"].map((name) =>
    element("th", { class: "label" }, name),
  );
  const body = element("tbody", {}, ...rows.map(tableRowOf));
  return [heading, summary, controls(...keys), scrollableTable(headers, body)];
}

function whyAbsent(grid: TaskGrid): string {
  return grid.complete
    ? "It was not evaluated."
    : "The run is too large for every grid to be kept: name this revision under figures in a plan.";
}

function tableRowOf({ label, cells }: GridRow): HTMLElement {
  return element(
    "tr",
    {},
    element("th", { scope: "row", class: "label" }, label),
    element("td", {}, sideOf(cells, "parent")),
    element("td", {}, sideOf(cells, "child")),
  );
}

/** One agent's symbols in a row. A screen reader gets their counts instead. */
function sideOf(cells: readonly GridCell[], agent: "parent" | "child"): HTMLElement {
  const counts = STATES.flatMap((state) => {
    const count = cells.filter((cell) => cell[agent] === state).length;
    return count > 0 ? `${count} ${state}` : [];
  });
  const side = element("div", { role: "img", "aria-label": counts.join(", ") });
  for (const cell of cells) {
    const symbol = symbolOf(cell[agent]);
    symbol.dataset.tip = `${cell.task}: ${cell[agent]}`;
    side.append(symbol);
  }
  return side;
}

function symbolOf(state: State): HTMLElement {
  return element("span", { class: `task ${state.replace(" ", "-")}` });
}
