import { element, linkButton } from "../dom.js";

/** A longer list is folded. */
const MOST_ITEMS = 8;

/** A title with its count, and the items. Those beyond the first few are made only on request. */
export function namedList(title: string, makers: readonly (() => HTMLElement)[]): HTMLElement {
  const itemOf = (make: () => HTMLElement): HTMLElement => element("li", {}, make());
  const list = element("ul", {}, ...makers.slice(0, MOST_ITEMS).map(itemOf));
  if (makers.length > MOST_ITEMS) {
    const more = linkButton(`and ${makers.length - MOST_ITEMS} more`, () => {
      more.parentElement!.remove();
      for (const make of makers.slice(MOST_ITEMS)) list.append(itemOf(make));
      list.children[MOST_ITEMS]!.querySelector("button")?.focus();
    });
    list.append(element("li", { class: "more" }, more));
  }
  const heading = element("span", { class: "list-name" }, `${title} (${makers.length})`);
  return element("div", { class: "named-list" }, heading, list);
}
