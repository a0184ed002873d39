// The candidate that GEPA returns: the first with the highest mean, however few tasks it was scored on.
import { sameScore } from "../../model/scores.js";
import { meanOf, type Candidate, type History } from "./history.js";

/**
 * Call this before any score is mended or dropped, since GEPA chose by the scores as it saw them.
 * Undefined where the log doesn't settle the choice.
 */
export function returnedCandidate({ candidates, stated }: History): number | undefined {
  if (stated.best !== undefined && candidates.has(stated.best)) return stated.best;
  const lacksSome = [...candidates.keys()].some((index) => index >= candidates.size);
  const seed = candidates.get(0);
  // A seed with NaN is never beaten, and one with -inf always is. The two are read alike.
  if (lacksSome || !seed || Number.isNaN(meanAsSeen(seed))) return undefined;

  let best = 0;
  for (const [index, candidate] of candidates) {
    if (beats(candidate, candidates.get(best)!)) best = index;
  }
  return best;
}

/** Our own sums may round otherwise than Python's, so only stated means are compared exactly. */
function beats(candidate: Candidate, leader: Candidate): boolean {
  const mean = meanAsSeen(candidate);
  const leadingMean = meanAsSeen(leader);
  const isExact = candidate.statedMean !== undefined && leader.statedMean !== undefined;
  return mean > leadingMean && (isExact || !sameScore(mean, leadingMean));
}

function meanAsSeen({ statedMean, validation }: Candidate): number {
  return statedMean ?? meanOf(validation);
}
