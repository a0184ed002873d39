// The names by which macros and plans refer to a table and its columns.
import type { Table } from "../document.js";

/** These columns are among the labels, but hold the tool's judgements, which an amendment may change. */
export const JUDGEMENTS = ["Status", "Verdict", "Result"];

/** What LaTeX or a key's own syntax could misread. LaTeX drops or merges all but single inner spaces. */
const UNSAFE_IN_KEY = /[^\w.+\-():=, ]|,(?! [^ ])|^ | (?= |$)|(?<= ) /g;

/** A name as it is written, with `@` and four hexadecimal digits for what a key can't hold. No two names share one. */
export function exactKey(name: string): string {
  return name.replace(
    UNSAFE_IN_KEY,
    (unit) => `@${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Lower-case letters without their accents, digits and hyphens. Text with none of those becomes "x". */
export function slug(text: string): string {
  const unaccented = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  return unaccented.replace(/[^a-z0-9]+/g, "-").replace(/^-|-$/g, "") || "x";
}

/** Whether a column holds the intervals of the estimates in the column before it. */
export function isIntervalHeader(header: string): boolean {
  return /^(95%|Exact|Bootstrap|Its) interval$/.test(header);
}

/** A header as we write them: a first word, words in lower case or our abbreviations, and a unit. */
const PLAIN_HEADER =
  /^[A-Za-z\d]+([-'(][a-z\d]+)*[)%]?(,? ([a-z\d]+('s)?|OR|SD))*( \((%|[a-z ]+)\))?$/;

/** Any other header holds a name, such as a split's, that a slug could confuse with another. */
function headerKey(header: string): string {
  return PLAIN_HEADER.test(header) ? slug(header) : exactKey(header.replace(/ \(%\)$/, ""));
}

/** An interval is named after its estimate, as in "mean-interval", since a table may have several. */
export function columnKeysOf({ headers }: Table): string[] {
  return headers.map((header, column) =>
    column > 0 && isIntervalHeader(header)
      ? `${headerKey(headers[column - 1]!)}-interval`
      : headerKey(header),
  );
}
