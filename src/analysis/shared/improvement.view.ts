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

/** Says what a sign means, where any run may have a score for which lower is better. */
export function withSignNote(text: string, results: CoreResults): string {
  return hasLowerBetter(results) ? `${text} ${FALL_IS_POSITIVE}` : text;
}

/** Only a row with an interval gives a signed change. */
export function rowWithSignNote(row: Finding, results: CoreResults): Finding {
  return row.interval ? { ...row, sentence: withSignNote(row.sentence, results) } : row;
}
