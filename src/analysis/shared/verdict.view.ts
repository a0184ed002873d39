import type { Answer, Verdict } from "./verdict.js";

export const ANSWER_WORDS: Record<Answer, string> = {
  yes: "Yes",
  harm: "Harm",
  "no-evidence": "No evidence",
  "ruled-out": "Ruled out",
  "cant-tell": "Can't tell",
};

/** Results that release 0.1.0 stored have no verdicts, and some of its conclusions were wrong. */
export const NO_STORED_VERDICT =
  "These results were stored without a verdict. Run the analysis again to get one.";

/** A verdict in a word or two, for a table. */
export function verdictWords(verdict: Verdict | undefined): string | undefined {
  return verdict && ANSWER_WORDS[verdict.answer];
}

/** Why there is no verdict, and what would give one. */
export function cantTellText({ because, remedy }: Verdict): string {
  return `Can't tell. ${because} ${remedy}`;
}
