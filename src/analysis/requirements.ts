// What `--require` asks: that some questions were answered with yes.
import { headlinedChanges } from "./net-change/headlined-changes.js";
import type { Results } from "./results.js";
import { headlined, type Part } from "./shared/headlined.js";
import type { Verdict } from "./shared/verdict.js";

export const QUESTIONS = ["directedness", "spread", "net-change", "gain"] as const;
export type Question = (typeof QUESTIONS)[number];

/** A question whose answer is not yes. It has a verdict, or else a reason why there is none. */
export interface Unmet {
  question: Question;
  /** The run, group or split, where the question is answered for each. */
  part?: string;
  verdict?: Verdict;
  reason?: string;
}

type Judged = Pick<Unmet, "verdict" | "reason">;

/** A question is met where the report opens with a plain yes: for the pool, or else for every part. */
export function unmetRequirements(results: Results, questions: readonly Question[]): Unmet[] {
  return questions.flatMap((question) =>
    partsOf(question, results)
      .filter(({ result }) => result.verdict?.answer !== "yes")
      .map(({ label: part, result: { verdict, reason } }) => ({ question, part, verdict, reason })),
  );
}

function partsOf(question: Question, results: Results): Part<Judged>[] {
  const entry = results.analyses.find(({ kind }) => kind === question);
  switch (entry?.kind) {
    case "net-change":
      return headlinedChanges(entry, results).parts;
    case "directedness":
    case "spread":
    case "gain":
      return headlined<Judged>(entry, results).parts;
    default:
      return [{ result: { reason: "The plan doesn't ask for it." } }];
  }
}
