import { capital, printable } from "../../number-text.js";
import { button, element, linkButton } from "../dom.js";
import { sortedBy, type Column } from "./attempt-columns.js";
import type { Choose } from "./choice.js";
import type { Attempt, Entry } from "./explored-run.js";
import type { Vocabulary } from "./vocabulary.js";

const ROWS_PER_PAGE = 20;

/** The attempts that pass the filters, a page at a time. */
export class AttemptList {
  readonly element: HTMLElement;
  private readonly previous = button("Previous", () => this.turnTo(this.page - 1));
  private readonly next = button("Next", () => this.turnTo(this.page + 1));
  private readonly status = element("span", { class: "range", "aria-live": "polite" });
  private readonly head = element("tr");
  private readonly body = element("tbody");
  private columns: readonly Column[] = [];
  private rows: readonly Attempt[] = [];
  private sort: string | undefined;
  private chosen: Entry | undefined;
  private page = 0;

  constructor(
    private readonly follow: (entry: Entry) => void,
    private readonly choose: Choose,
    words: Vocabulary,
  ) {
    const title = capital(words.attempts);
    const table = element("table", {}, element("thead", {}, this.head), this.body);
    const frame = { class: "scroll", tabindex: "0", role: "group", "aria-label": title };
    this.element = element(
      "div",
      { id: "explorer-list" },
      element(
        "div",
        { class: "pager" },
        element("h3", {}, title),
        this.status,
        this.previous,
        this.next,
      ),
      element("div", frame, table),
    );
  }

  setColumns(columns: readonly Column[]): void {
    this.columns = columns;
    const headers = columns.map((column) => {
      const { key, header } = column;
      const sortBy = (): void => this.choose({ sort: this.sort === key ? `-${key}` : key });
      return element("th", { scope: "col", ...lookOf(column) }, button(printable(header), sortBy));
    });
    this.head.replaceChildren(...headers);
  }

  setRows(attempts: readonly Attempt[], sort: string | undefined): void {
    this.sort = sort;
    this.rows = sortedBy(attempts, this.columns, sort);
    this.page = 0;
    for (const [index, { key }] of this.columns.entries()) {
      const order = new Map([
        [key, "ascending"],
        [`-${key}`, "descending"],
      ]);
      this.head.children[index]!.ariaSort = order.get(sort ?? "") ?? null;
    }
  }

  /** With `reveals`, it turns to the chosen attempt's page. */
  show(chosen: Entry, reveals: boolean): void {
    this.chosen = chosen;
    const place = reveals ? this.rows.findIndex((row) => row === chosen) : -1;
    this.turnTo(place < 0 ? this.page : Math.floor(place / ROWS_PER_PAGE));
  }

  private turnTo(page: number): void {
    const total = this.rows.length;
    const start = page * ROWS_PER_PAGE;
    if (page < 0 || (page > 0 && start >= total)) return;
    const end = Math.min(total, start + ROWS_PER_PAGE);
    this.page = page;
    this.body.replaceChildren(...this.rows.slice(start, end).map((row) => this.rowOf(row)));
    this.status.textContent = total > 0 ? `${start + 1} to ${end} of ${total}` : "None matches";
    // A disabled button would drop the keyboard's focus.
    this.previous.ariaDisabled = String(page === 0);
    this.next.ariaDisabled = String(end === total);
  }

  private rowOf(attempt: Attempt): HTMLElement {
    const cells = this.columns.map((column, index) => {
      const text = printable(column.textOf(attempt) ?? "-");
      const content = index === 0 ? linkButton(text, () => this.follow(attempt)) : text;
      return element("td", lookOf(column), content);
    });
    return element("tr", attempt === this.chosen ? { "aria-current": "true" } : {}, ...cells);
  }
}

function lookOf({ numberOf }: Column): Record<string, string> {
  return { class: numberOf ? "number" : "text" };
}
