// A claim is made only if it also stands under each doubt that the data leaves open.
import { cantTell, type Answer, type Obstacle, type Verdict } from "../shared/verdict.js";

/** The side that a doubt is settled in favour of, which is the one that the claim is against. */
export type Favoured = "a" | "b";

/** "No evidence" claims nothing, and so is never withdrawn. */
export function checkClaim(
  verdict: Verdict,
  obstacle: Obstacle,
  answerUnderDoubt: (favoured: Favoured) => Answer,
): Verdict {
  const claim = verdict.answer;
  if (claim === "cant-tell" || claim === "no-evidence") return verdict;
  const answer = answerUnderDoubt(claim === "yes" ? "a" : "b");
  const stands = answer === claim || (claim === "ruled-out" && answer === "harm");
  return stands ? verdict : cantTell(obstacle);
}
