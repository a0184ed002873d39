// A claims file to start from, which holds the main results as a paper might print them.
import type { Results } from "../../analysis/results.js";
import { fixed, pValue, printable } from "../../report/number-text.js";
import type { HeadlineResult, HeadlineValue } from "./headline-results.js";

const END_NAMES = ["low", "high"];
const SIGNIFICANT_DIGITS = 3;
const MOST_DECIMALS = 8;

/** `plan` is the plan's path from the claims' folder. */
export function starterClaims(
  results: Results,
  headlines: readonly HeadlineResult[],
  plan: string,
): string {
  const ids = idsFor(headlines);
  const lines = [
    "# Written from the results, so it passes as it stands, and that shows nothing yet.",
    "# Change each `printed` to what the paper prints, and delete what it doesn't print.",
    ...(results.pooled.simulated ? ["# The data is simulated."] : []),
    "version: 1",
    ...(results.title === undefined ? [] : [`title: ${quoted(printable(results.title))}`]),
    `plan: ${quoted(plan)}`,
    `resampler: ${results.tool.resampler} # This tool made the numbers from that plan, so they are compared exactly.`,
    "claims:",
    ...headlines.flatMap((headline, index) => claimLines(headline, ids[index]!)),
  ];
  return `${lines.join("\n")}\n`;
}

/** A string of JSON is one of YAML too, whatever a user's name holds. */
function quoted(text: string): string {
  return JSON.stringify(text);
}

function idsFor(headlines: readonly HeadlineResult[]): string[] {
  const ids = new Set<string>();
  for (const { names } of headlines) {
    const words = names
      .join("-")
      .replace(/[^\w]+/g, "-")
      .replace(/^-|-$/g, "");
    const stem = /^[A-Za-z]/.test(words) ? words : `claim-${words}`;
    let id = stem;
    for (let repeat = 2; ids.has(id); repeat++) id = `${stem}-${repeat}`;
    ids.add(id);
  }
  return [...ids];
}

function claimLines({ names, values }: HeadlineResult, id: string): string[] {
  const list = (title: string, members: readonly HeadlineValue[]): string[] =>
    members.length === 0 ? [] : [`    ${title}:`, ...members.map(numberLine)];
  return [
    `  - id: ${quoted(id)}`,
    `    about: ${quoted(printable(names.join(", ")))}`,
    ...list(
      "counts",
      values.filter(({ isCount }) => isCount),
    ),
    ...list(
      "numbers",
      values.filter(({ isCount }) => !isCount),
    ),
  ];
}

function numberLine(number: HeadlineValue): string {
  const name = number.end === undefined ? number.key : END_NAMES[number.end];
  return `      ${name}: { printed: ${printedAs(number)}, result: ${quoted(number.path)} }`;
}

function printedAs({ key, value, isCount }: HeadlineValue): string {
  if (isCount) return String(value);
  if (key === "p" || key === "pAdjusted") return pValue(value);
  const magnitude = value === 0 ? 0 : Math.floor(Math.log10(Math.abs(value)));
  const decimals = Math.max(1, SIGNIFICANT_DIGITS - 1 - magnitude);
  return fixed(value, Math.min(decimals, MOST_DECIMALS));
}
