import type { TaskGrid } from "../../model/task-grid.js";
import { gridRows, type State } from "../grid-cells.js";
import type { DescribedRevision } from "../listed-run.js";
import { element } from "./dom.js";

const STATES: State[] = ["passed", "failed", "repaired", "broken", "not evaluated"];

const square = (state: State, tip?: string): HTMLElement =>
  element("span", { class: `task ${state.replace(" ", "-")}`, ...(tip && { "data-tip": tip }) });

/** A revision's three quantities, and its tasks with the parent beside the child. */
export function gridOf(
  grid: TaskGrid,
  { parent, child, targets, notes }: DescribedRevision,
): HTMLElement[] {
  const head = [
    element("h3", {}, `${child} of ${grid.run}, from ${parent}`),
    element("p", {}, notes.join(" ")),
  ];
  const rows = gridRows(grid, parent, child!, targets);
  if (!rows) {
    const why = grid.complete
      ? "It was not evaluated."
      : "The run is too large for every grid to be kept: name this revision under figures in a plan.";
    return [...head, element("p", {}, why)];
  }
  const body = rows.map(({ label, cells }) => {
    const sides = (["parent", "child"] as const).map((side) => {
      const counts = STATES.map(
        (state) => `${cells.filter((cell) => cell[side] === state).length} ${state}`,
      );
      const squares = element("div", {
        role: "img",
        "aria-label": counts.filter((text) => !text.startsWith("0 ")).join(", "),
      });
      for (const cell of cells) squares.append(square(cell[side], `${cell.task}: ${cell[side]}`));
      return element("td", {}, squares);
    });
    return element("tr", {}, element("th", { scope: "row", class: "label" }, label), ...sides);
  });
  const headers = ["Tasks", "Parent", "Child"].map((name) =>
    element("th", { class: "label" }, name),
  );
  const table = element(
    "table",
    {},
    element("thead", {}, element("tr", {}, ...headers)),
    element("tbody", {}, ...body),
  );
  return [
    ...head,
    element(
      "div",
      { class: "controls" },
      ...STATES.map((state) => element("span", {}, square(state), ` ${state}`)),
    ),
    element("div", { class: "scroll", tabindex: "0" }, table),
  ];
}
