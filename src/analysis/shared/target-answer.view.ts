// What the answers of directedness and spread say alike.
import type { CoreResults } from "../../engine/core-results.js";
import type { Analysed } from "../../engine/quantity.js";
import { groupBy } from "../../model/collections.js";
import { count, listOf } from "../../model/text.js";
import { namerOf } from "../../report/paper/table-labels.js";
import type { Labelled } from "../../report/row-labels.js";
import type { Finding } from "../../report/view.js";
import { withPooledAnswer, type Judged } from "./findings.view.js";
import { headlined } from "./headlined.js";
import { dissentingRunsSentence, locatedRow } from "./runs-apart.view.js";
import type { Verdict } from "./verdict.js";
import { cantTellText, NO_STORED_VERDICT, verdictWords } from "./verdict.view.js";

/** The verdict comes first. `conclusion` is asked for only where there is one. */
export function answerWith(
  verdict: Verdict | undefined,
  finding: string,
  conclusion: () => (string | undefined)[],
): string {
  if (!verdict) return `${finding} ${NO_STORED_VERDICT}`;
  if (verdict.answer === "cant-tell") return `${cantTellText(verdict)} ${finding}`;
  const sentences = [`${verdictWords(verdict)}.`, finding, ...conclusion()];
  return sentences.filter((sentence) => sentence !== undefined).join(" ");
}

/** Adds to a row what could mislead its reader: an assumed draw, and a pool that disagrees with its parts. */
export function qualified(
  finding: Finding,
  entry: Analysed<Judged>,
  results: CoreResults,
): Finding {
  const isAssumed = finding.answer !== "cant-tell" && results.runs.some((run) => run.drawAssumed);
  const shown = headlined(entry, results);
  const row = shown.by === "all" ? locatedRow(finding, entry, namerOf(results)) : finding;
  const sentences = [
    withPooledAnswer(row, shown, entry.pooled).sentence,
    shown.by === "all" && dissentingRunsSentence(entry, namerOf(results)),
    isAssumed && "This assumes targets picked at random.",
  ];
  return { ...finding, sentence: sentences.filter(Boolean).join(" ") };
}

export function sharedDrawsSentence(
  sharing: { draws: number; revisions: number } | undefined,
): string | undefined {
  if (!sharing) return undefined;
  return (
    `The ${sharing.revisions} revisions had only ${count(sharing.draws, "draw")} of a target ` +
    "between them, so the test takes each draw as a unit."
  );
}

/** A finding for the table of quantities, after its verdict. */
export function briefWith(verdict: Verdict | undefined, finding: string): string {
  return verdict ? `${verdictWords(verdict)}: ${finding}` : finding;
}

/** A table's notes on why rows have no verdict: one for each cause. */
export function obstacleNotes(rows: readonly Labelled<{ verdict?: Verdict }>[]): string[] {
  const undecided = rows.filter(({ result }) => result.verdict?.answer === "cant-tell");
  return [...groupBy(undecided, ({ result }) => result.verdict!.because)].map(
    ([because, alike]) => {
      const labels = alike.length === rows.length ? "any" : listOf(alike.map(({ label }) => label));
      return `No verdict for ${labels}: ${because}`;
    },
  );
}
