import { groupBy } from "../../model/collections.js";
import type { CheckedNumber, ClaimsCheck } from "./check.js";
import { paragraph, type Block, type Document } from "../../report/document.js";

/** A longer basis is shortened in a table, so that its rows fit a terminal. */
const WIDEST_BASIS = 44;

/** With the printed decimals, and up to two more where an end needs them. */
function rangeOf({ possible, printed, verdict }: CheckedNumber): string | undefined {
  if (!possible) return verdict === "inconsistent" ? "nothing" : undefined;
  const least = /\.(\d+)/.exec(printed)?.[1]?.length ?? 0;
  const write = (end: number, digits: number): string =>
    /e/i.test(printed)
      ? end.toExponential(Math.min(digits, 100))
      : end.toFixed(Math.min(digits, 100)).replace(/^-(?=[0.]+$)/, "");
  const suffices = (digits: number): boolean =>
    possible.every((end) => end === null || +write(end, digits) === +write(end, least + 2));
  const digits = [least, least + 1].find(suffices) ?? least + 2;
  const [low, high] = possible.map((end) =>
    end === null ? "unbounded" : `${write(end, digits)}${printed.endsWith("%") ? "%" : ""}`,
  );
  if (low === high) return low;
  return verdict === "inconsistent" &&
    possible.every((end) => end !== null) &&
    isGap(printed, possible)
    ? `${low} or ${high}`
    : `${low} to ${high}`;
}

/** A share that falls between two that are possible. */
function isGap(printed: string, [low, high]: number[]): boolean {
  const value = parseFloat(printed.replace("−", "-"));
  return low! < value && value < high!;
}

/** Drops a formula's arguments. The JSON has them, and so does the list of inconsistencies. */
function brief(basis: string): string {
  if (basis.length <= WIDEST_BASIS) return basis;
  let depth = 0;
  return basis.replace(/[()]|[^()]+/g, (part) => {
    if (part === "(") return depth++ === 0 ? "(...)" : "";
    if (part === ")") depth--;
    return part === ")" || depth > 0 ? "" : part;
  });
}

export function claimsDocument({
  title,
  passed,
  simulated,
  totals,
  numbers,
}: ClaimsCheck): Document {
  const tables = [...groupBy(numbers, ({ claim }) => claim)].map(([claim, own]): Block => ({
    type: "table",
    id: "claims",
    title: own[0]!.about ?? claim,
    labelColumns: 5,
    notes: [],
    headers: ["Number", "Printed", "Verdict", "Possible", "From"],
    rows: own.map((one) => [
      one.name,
      one.printed,
      one.verdict === "inconsistent" ? "INCONSISTENT" : one.verdict,
      rangeOf(one),
      brief(one.basis),
    ]),
  }));
  const wrong = numbers.filter(({ verdict }) => verdict === "inconsistent");
  const items = wrong.map(
    (one) =>
      `${one.about ?? one.claim}: ${one.name} is printed as ${one.printed}, but ${one.basis} gives ${rangeOf(one)}.`,
  );
  const summary =
    `${Object.entries(totals)
      .map(([verdict, n]) => `${n} ${verdict}`)
      .join(", ")}. Consistent means only that a number fits the other printed ones. ` +
    `What is not checkable has not passed.${simulated ? " The rerun was of simulated data." : ""}`;
  const lead = !passed
    ? "Some numbers are inconsistent."
    : totals["not checkable"] === numbers.length
      ? "No number could be checked."
      : "No inconsistency was found.";
  return {
    title: `Printed numbers${title ? `: ${title}` : ""}`,
    blocks: [
      ...tables,
      paragraph(summary, lead),
      ...(passed ? [] : [{ type: "list", items } as const]),
    ],
  };
}
