// What `--require` asks: that some questions were answered with yes.
import type { Answers, Results } from "./results.js";
import type { Verdict } from "./shared/verdict.js";

const ANSWER_KEYS = {
  directedness: "directedness",
  spread: "spread",
  "net-change": "netChange",
  gain: "gain",
} as const satisfies Record<string, keyof Answers>;

export type Question = keyof typeof ANSWER_KEYS;
export const QUESTIONS = Object.keys(ANSWER_KEYS) as Question[];

/** A question whose answer is not yes. It has a verdict, or else a reason why there is none. */
export interface Unmet {
  question: Question;
  run?: string;
  verdict?: Verdict;
  reason?: string;
}

/** Gains are not pooled, so every run must have one. The other questions are judged over all runs. */
export function unmetRequirements(results: Results, questions: readonly Question[]): Unmet[] {
  return questions.flatMap((question) => {
    const isByRun = question === "gain" && results.runs.length > 1;
    const judged: (Answers & { run?: string })[] = isByRun ? results.runs : [results.pooled];
    return judged.flatMap((answers) => {
      const answer: Pick<Unmet, "verdict" | "reason"> = answers[ANSWER_KEYS[question]] ?? {
        reason: "The plan doesn't ask for it.",
      };
      const { verdict, reason } = answer;
      const run = isByRun ? answers.run : undefined;
      return verdict?.answer === "yes" ? [] : [{ question, run, verdict, reason }];
    });
  });
}
