import type { TaskGrid } from "../../model/task-grid.js";
import { compareNaturally } from "../../model/text.js";
import { points, printable } from "../number-text.js";
import type { DescribedRevision, ListedRun } from "../listed-run.js";
import { button, dataIn, element } from "./dom.js";
import { gridOf } from "./grid-drawing.js";

const PAGE = 20;
const NUMERIC = ["Step", "Net change"];

type Value = string | number | undefined;
interface Item {
  grid: TaskGrid;
  revision: DescribedRevision;
  /** One for each column. */
  values: Value[];
}

const COLUMNS: [header: string, valueOf: (revision: DescribedRevision, run: string) => Value][] = [
  ["Child", ({ child }) => child],
  ["Run", (_, run) => run],
  ["Step", ({ step }) => step],
  ["Parent", ({ parent }) => parent],
  ["Target or goal", ({ goal, targets }) => goal ?? (targets.join(" | ") || undefined)],
  [
    "Status",
    ({ status, viable }) =>
      [status, !viable && "not viable"].filter(Boolean).join(", ") || "viable",
  ],
  ["Net change", ({ change }) => change?.points],
];

/** Empty cells come last, in either direction. */
function compare(a: Value, b: Value, direction: number): number {
  if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
  return direction * (typeof a === "number" ? a - (b as number) : compareNaturally(a, b as string));
}

/** A list to sort and filter, a page at a time. Choosing a revision, there or in the lineage, shows its grid. */
export function addRevisions(section: HTMLElement): void {
  const items = (JSON.parse(dataIn(section)) as ListedRun[]).flatMap((grid) =>
    grid.revisions.map((revision): Item => ({
      grid,
      revision,
      values: COLUMNS.map(([, valueOf]) => valueOf(revision, grid.run)),
    })),
  );
  let order = items;
  let shown = items;
  let page = 0;
  let chosen: Item | undefined;

  const filter = element("input", { type: "search" });
  const count = element("span", { role: "status" });
  const previous = button("Previous", () => turn(page - 1));
  const next = button("Next", () => turn(page + 1));
  const headers = COLUMNS.map(([name], i) =>
    element(
      "th",
      NUMERIC.includes(name) ? {} : { class: "label" },
      button(name, () => sort(i)),
    ),
  );
  const body = element("tbody");
  const detail = element(
    "div",
    { id: "grid", tabindex: "-1" },
    element("p", {}, "Choose a child to see its tasks."),
  );

  function rowOf(item: Item): HTMLElement {
    const cells = item.values.map((value, i) => {
      const text =
        value === undefined
          ? "-"
          : i === COLUMNS.length - 1
            ? points(value as number)
            : printable(String(value));
      return element(
        "td",
        NUMERIC.includes(COLUMNS[i]![0]) ? {} : { class: "label" },
        i === 0 && value !== undefined ? button(text, () => choose(item)) : text,
      );
    });
    return element("tr", item === chosen ? { "aria-current": "true" } : {}, ...cells);
  }

  function turn(to: number): void {
    page = to;
    const first = page * PAGE;
    const last = Math.min(shown.length, (page + 1) * PAGE);
    body.replaceChildren(...shown.slice(first, last).map(rowOf));
    count.textContent =
      shown.length > 0 ? `${first + 1} to ${last} of ${shown.length}` : "No revision matches";
    [previous.disabled, next.disabled] = [page === 0, last === shown.length];
  }

  function refilter(): void {
    const words = filter.value.toLowerCase().split(/\s+/);
    shown = order.filter(({ values }) =>
      words.every((word) =>
        values.some((value) => typeof value === "string" && value.toLowerCase().includes(word)),
      ),
    );
    turn(0);
  }

  function sort(column: number): void {
    const descending = headers[column]!.getAttribute("aria-sort") === "ascending";
    for (const header of headers) header.removeAttribute("aria-sort");
    headers[column]!.setAttribute("aria-sort", descending ? "descending" : "ascending");
    order = items.toSorted((a, b) =>
      compare(a.values[column], b.values[column], descending ? -1 : 1),
    );
    refilter();
  }

  function choose(item: Item): void {
    chosen = item;
    turn(page);
    detail.replaceChildren(...gridOf(item.grid, item.revision));
    detail.focus();
  }

  filter.addEventListener("input", refilter);
  section.append(
    element(
      "div",
      { class: "controls" },
      element("label", {}, "Filter ", filter),
      previous,
      next,
      count,
    ),
    element(
      "div",
      { class: "scroll", tabindex: "0" },
      element("table", {}, element("thead", {}, element("tr", {}, ...headers)), body),
    ),
    detail,
  );
  section.hidden = false;
  turn(0);

  const byName = new Map(
    items.map((item) => [printable(`${item.revision.child} of ${item.grid.run}`), item]),
  );
  for (const node of document.querySelectorAll(".figure path[aria-label]")) {
    const item = byName.get(node.getAttribute("aria-label")!.replace(/: [^:]*$/, ""));
    if (!item) continue;
    node.classList.add("choosable");
    node.addEventListener("click", () => choose(item));
  }
}
