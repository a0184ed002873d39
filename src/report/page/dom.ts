import { printable } from "../number-text.js";

/** An element whose strings are always text, never markup. */
export function element<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Name] {
  const node = document.createElement(name);
  for (const [attribute, value] of Object.entries(attributes)) node.setAttribute(attribute, value);
  node.append(...children);
  return node;
}

export function button(text: string, onClick: () => void): HTMLButtonElement {
  const node = element("button", { type: "button" }, text);
  node.addEventListener("click", onClick);
  return node;
}

/** A button that reads as a link. */
export function linkButton(text: string, onClick: () => void): HTMLButtonElement {
  const link = button(text, onClick);
  link.className = "link";
  return link;
}

/** A remark in small, faint type. */
export function hint(text: string): HTMLElement {
  return element("p", { class: "hint" }, printable(text));
}
