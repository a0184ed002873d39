// Whether an episode passed, under the rules of the input that it came from.
import type { PassRules } from "../../model/options.js";
import { InputError } from "../../model/problems.js";
import { reaches } from "../../model/scores.js";
import type { Episode } from "../../model/stream-data.js";

export function gradeOf(
  score: number,
  { passAt, lowerIsBetter, minimize }: PassRules,
  place: string,
): Pick<Episode, "passed" | "lowerIsBetter"> {
  if (minimize !== undefined) {
    throw new InputError(
      place,
      "an episode has one score, so minimize has no scorings to name.",
      "Give lowerIsBetter in its place.",
    );
  }
  if (!lowerIsBetter) return { passed: reaches(score, passAt) };
  return { passed: reaches(-score, -passAt), lowerIsBetter };
}

/** A total counts successes, of which more are better. */
export function checkRulesOfTotals({ lowerIsBetter, minimize }: PassRules, place: string): void {
  if (!lowerIsBetter && minimize === undefined) return;
  throw new InputError(
    place,
    "it counts successes, so a lower score can't be a better one.",
    "Drop lowerIsBetter and minimize, or give a table of episodes.",
  );
}
