// Words for a change in merit, which are true whether a higher or a lower score is better.
import type { CoreResults } from "../../engine/core-results.js";
import { scoreChangeAmong } from "../../report/number-text.js";
import { hasLowerBetter } from "../../report/paper/method-wording.js";
import type { Finding } from "../../report/view.js";

const FALL_IS_POSITIVE = "Where lower is better, a fall in the score shows as positive.";

/** "improved by 110" or "worsened by 3.32". `among` are the changes that it stands with. */
export function improvedBy(change: number, among: readonly number[]): string {
  if (change === 0) return "stayed the same";
  const size = scoreChangeAmong(among)(Math.abs(change)).replace("+", "");
  return `${change > 0 ? "improved" : "worsened"} by ${size}`;
}

/** "worse by 94.1 (193 worse to 342 better)", which needs no sign. */
export function betterBy(change: number, ends?: readonly [number, number]): string {
  const print = scoreChangeAmong([change, ...(ends ?? [])]);
  const size = (value: number): string => print(Math.abs(value)).replace("+", "");
  const side = (value: number): string => (value < 0 ? "worse" : "better");
  const text = change === 0 ? "no better or worse" : `${side(change)} by ${size(change)}`;
  if (!ends) return text;
  const [low, high] = ends.map((end) => (end === 0 ? "0" : `${size(end)} ${side(end)}`));
  return `${text} (${low} to ${high})`;
}

/** Says what a sign means, where any run may have a score for which lower is better. */
export function withSignNote(text: string, results: CoreResults): string {
  return hasLowerBetter(results) ? `${text} ${FALL_IS_POSITIVE}` : text;
}

/** Only a row with an interval gives a signed change. */
export function rowWithSignNote(row: Finding, results: CoreResults): Finding {
  return row.interval ? { ...row, sentence: withSignNote(row.sentence, results) } : row;
}
