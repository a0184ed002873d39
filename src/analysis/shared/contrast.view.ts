// How a contrast is shown, for hypotheses and paired children alike.
import { count } from "../../model/text.js";
import type { Cell } from "../../report/document.js";
import { cell, interval, points, pStatement, pValue } from "../../report/number-text.js";
import type { Contrast } from "./contrast.js";
import { monteCarloCell } from "./monte-carlo.view.js";

export const CONTRAST_HEADERS = [
  "Units",
  "Dropped",
  "Clusters",
  "Estimate",
  "95% interval",
  "p",
  "MC error",
];

export const CONTRAST_NOTE =
  "Estimates are in points. Intervals resample whole clusters, and p flips their signs.";

export const CONTRAST_LIMITS =
  "Each test assumes that, with no effect, a difference is as likely to fall one way as the " +
  "other. A large p does not show that there is no effect, and conclusions hold for these " +
  "parents and tasks.";

const SIDES = { greater: "above 0", less: "below 0", "two-sided": "other than 0" };

/** The cells under `CONTRAST_HEADERS`. */
export function contrastCells(result: Contrast): Cell[] {
  return [
    cell(result.units),
    cell(result.dropped),
    cell(result.clusters),
    cell(result.estimate, points),
    interval(result.interval, points),
    cell(result.p, pValue),
    monteCarloCell(result),
  ];
}

/** One sentence, which starts with the label unless that is empty. */
export function contrastFinding(
  label: string,
  result: Contrast,
  alternative: keyof typeof SIDES | "none",
): string {
  const start = label ? `${label}: ` : "";
  if (result.reason !== undefined) return `${start}no answer. ${result.reason}`;
  const { estimate, units, p, pAdjusted, significant } = result;
  const range = interval(result.interval, points) ?? "(no interval)";
  const size = `${points(estimate)} points ${range} over ${count(units, "unit")}`;
  if (alternative === "none") return `${start}${size}.`;
  const evidence = significant ? "evidence" : "no evidence";
  const test = pAdjusted === undefined ? pStatement(p!) : pStatement(pAdjusted, "Holm p");
  return `${start}${size}, ${evidence} of a value ${SIDES[alternative]} (${test}).`;
}
