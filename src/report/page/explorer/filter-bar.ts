import { printable } from "../../number-text.js";
import { button, element } from "../dom.js";
import type { Filter } from "./attempt-filters.js";
import type { Choice, Choose } from "./choice.js";

/** A menu for each filter, and the search box. */
export class FilterBar {
  readonly element: HTMLElement;
  private readonly menus: HTMLSelectElement[];
  private readonly search = element("input", { type: "search", id: "explorer-search" });
  private choice: Choice = { levels: new Map() };

  constructor(
    private readonly filters: readonly Filter[],
    choose: Choose,
  ) {
    this.menus = filters.map((filter, index) => {
      const options = filter.options.map(({ value, label }) => new Option(printable(label), value));
      const id = `explorer-filter-${index}`;
      const menu = element("select", { id }, new Option("All", ""), ...options);
      menu.addEventListener("change", () => {
        choose(filter.changeTo(menu.value || undefined, this.choice));
      });
      return menu;
    });
    this.search.addEventListener("input", () => choose({ search: this.search.value }, "typing"));
    const clear = button("Clear filters", () => {
      const cleared = { run: undefined, target: undefined, outcome: undefined, search: undefined };
      choose({ ...cleared, levels: new Map() });
    });
    this.element = element(
      "div",
      { class: "filters", role: "search", "aria-label": "Filters" },
      ...filters.map(({ label }, index) => field(label, this.menus[index]!)),
      field("Search", this.search),
      clear,
    );
  }

  show(choice: Choice): void {
    this.choice = choice;
    for (const [index, filter] of this.filters.entries()) {
      this.menus[index]!.value = filter.valueIn(choice) ?? "";
    }
    if (this.search.value !== (choice.search ?? "")) this.search.value = choice.search ?? "";
  }

  /** The filters that are set, in words. */
  describe(): string[] {
    const { choice } = this;
    const set = this.filters.flatMap(({ label, options, valueIn }) => {
      const chosen = valueIn(choice);
      if (chosen === undefined) return [];
      return `${label}: ${options.find(({ value }) => value === chosen)?.label ?? chosen}`;
    });
    return choice.search ? [...set, `Search: ${choice.search}`] : set;
  }
}

function field(label: string, control: HTMLElement): HTMLElement {
  return element("div", {}, element("label", { for: control.id }, printable(label)), control);
}
