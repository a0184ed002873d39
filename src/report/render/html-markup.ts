// The pieces of markup through which all text reaches the page.
import { printable } from "../number-text.js";

/** An element that holds text. Its attributes are markup, so an input's words in them are escaped first. */
export function tag(name: string, text: string, attributes = ""): string {
  return `<${name}${attributes}>${escape(text)}</${name}>`;
}

export function escape(text: string): string {
  return printable(text)
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replaceAll('"', "&quot;");
}

/** Escaped text in which a command's flag is never broken across lines at its hyphens. */
export function prose(text: string): string {
  return escape(text).replace(/(?<= )--[a-z-]{1,22}\b/g, '<span class="flag">$&</span>');
}

/** The class attribute for those of the names that apply, or nothing. */
export function classes(...names: (string | false | undefined)[]): string {
  const applying = names.filter(Boolean);
  return applying.length > 0 ? ` class="${applying.join(" ")}"` : "";
}

export function codeBlock(text: string): string {
  // Escaping turns line breaks into spaces, so it is done a line at a time.
  return `<pre><code>${text.split("\n").map(escape).join("\n")}</code></pre>`;
}

/** A frame that scrolls sideways on a narrow screen, by keyboard too. */
export function scrollable(html: string): string {
  return `<div class="scroll" tabindex="0">${html}</div>`;
}

/** JSON for the script to read. Without a `<`, nothing in it can end its element. */
export function jsonElement(json: string): string {
  return `<script type="application/json">${json.replaceAll("<", "\\u003c")}</script>`;
}

/** Where a table or a figure is on the page. The prefix keeps it apart from a heading with the same id. */
export function anchorOf({ type, id }: { type: "table" | "figure"; id: string }): string {
  return `${type === "table" ? "tab" : "fig"}-${id}`;
}
