import type { ListedRun } from "../listed-run.js";
import { printable } from "../number-text.js";
import { button, controls, dataIn, element, scrollableTable } from "./dom.js";
import { gridOf } from "./grid-drawing.js";
import {
  COLUMNS,
  compareValues,
  printValue,
  revisionRowsOf,
  rowsMatching,
  type Column,
  type RevisionRow,
} from "./revision-columns.js";

const ROWS_PER_PAGE = 20;

/** Shows the list of revisions. Choosing one, there or in a figure of the lineage, shows its grid. */
export function addRevisions(section: HTMLElement): void {
  const rows = (JSON.parse(dataIn(section)) as ListedRun[]).flatMap(revisionRowsOf);
  const browser = new RevisionBrowser(rows, section);
  section.hidden = false;
  linkFigureMarks(rows, (row) => browser.choose(row));
}

/** A revision's mark in a figure is known by its label, which reads "CHILD of RUN: …". */
function linkFigureMarks(rows: readonly RevisionRow[], choose: (row: RevisionRow) => void): void {
  const rowsByName = new Map(
    rows.map((row) => [printable(`${row.revision.child} of ${row.run.run}`), row]),
  );
  for (const mark of document.querySelectorAll(".figure path[aria-label]")) {
    const name = mark.getAttribute("aria-label")!.replace(/: [^:]*$/, "");
    const row = rowsByName.get(name);
    if (!row) continue;
    mark.classList.add("choosable");
    mark.addEventListener("click", () => choose(row));
  }
}

/** A list to sort and filter, a page at a time, with the chosen revision's grid beneath it. */
class RevisionBrowser {
  private sortedRows: readonly RevisionRow[];
  private matchingRows: readonly RevisionRow[];
  private page = 0;
  private chosenRow: RevisionRow | undefined;

  private readonly filter = element("input", { type: "search" });
  private readonly previous = button("Previous", () => this.showPage(this.page - 1));
  private readonly next = button("Next", () => this.showPage(this.page + 1));
  private readonly status = element("span", { role: "status" });
  private readonly headers = COLUMNS.map((column, index) => {
    const sortButton = button(column.header, () => this.sortBy(index));
    return element("th", alignmentOf(column), sortButton);
  });
  private readonly body = element("tbody");
  private readonly grid = element(
    "div",
    { id: "grid", tabindex: "-1" },
    element("p", {}, "Choose a child to see its tasks."),
  );

  constructor(
    private readonly rows: readonly RevisionRow[],
    section: HTMLElement,
  ) {
    this.sortedRows = rows;
    this.matchingRows = rows;
    this.filter.addEventListener("input", () => this.applyFilter());
    const filterLabel = element("label", {}, "Filter ", this.filter);
    section.append(
      controls(filterLabel, this.previous, this.next, this.status),
      scrollableTable(this.headers, this.body),
      this.grid,
    );
    this.showPage(0);
  }

  choose(row: RevisionRow): void {
    this.chosenRow = row;
    this.showPage(this.page);
    this.grid.replaceChildren(...gridOf(row.run, row.revision));
    this.grid.focus();
  }

  /** Sorting by the same column again reverses the order. */
  private sortBy(column: number): void {
    const sortedHeader = this.headers[column]!;
    const descending = sortedHeader.getAttribute("aria-sort") === "ascending";
    for (const header of this.headers) header.removeAttribute("aria-sort");
    sortedHeader.setAttribute("aria-sort", descending ? "descending" : "ascending");
    this.sortedRows = this.rows.toSorted((a, b) =>
      compareValues(a.values[column], b.values[column], descending),
    );
    this.applyFilter();
  }

  private applyFilter(): void {
    this.matchingRows = rowsMatching(this.sortedRows, this.filter.value);
    this.showPage(0);
  }

  private showPage(page: number): void {
    this.page = page;
    const total = this.matchingRows.length;
    const start = page * ROWS_PER_PAGE;
    const end = Math.min(total, start + ROWS_PER_PAGE);
    const pageRows = this.matchingRows.slice(start, end);
    this.body.replaceChildren(...pageRows.map((row) => this.tableRowOf(row)));
    this.status.textContent =
      total > 0 ? `${start + 1} to ${end} of ${total}` : "No revision matches";
    this.previous.disabled = page === 0;
    this.next.disabled = end === total;
  }

  /** The child's name, in the first column, is the button that chooses its row. */
  private tableRowOf(row: RevisionRow): HTMLElement {
    const cells = COLUMNS.map((column, index) => {
      const value = row.values[index];
      const text = printValue(value, column);
      const isChild = index === 0 && value !== undefined;
      const content = isChild ? button(text, () => this.choose(row)) : text;
      return element("td", alignmentOf(column), content);
    });
    return element("tr", row === this.chosenRow ? { "aria-current": "true" } : {}, ...cells);
  }
}

function alignmentOf(column: Column): Record<string, string> {
  return column.printNumber ? {} : { class: "label" };
}
