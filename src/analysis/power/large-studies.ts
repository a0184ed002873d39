// Simulates studies of many units from their totals, at a cost that hardly depends on their size.
// Each is given the test that sign flips amount to, which needs no more than those totals.
import { BinomialCdf } from "../../stats/binomial-cdf.js";
import { tQuantile } from "../../stats/libraries.js";
import { isSignificant } from "../../stats/power.js";
import { normal, randomStream, type Random } from "../../stats/random.js";
import type { ContrastDesign } from "./request.js";

/** Draws a study, and says whether it is significant. */
type Study = (random: Random) => boolean;

/** Every size and effect gets the same random numbers, so that the curve is smooth. */
export function powerOfLargeStudy(
  design: ContrastDesign,
  size: number,
  points: number,
  alpha: number,
): number {
  const { sd, baseRate, alternative, simulations, seed } = design;
  const isTwoSided = alternative === "two-sided";
  const study =
    baseRate === undefined
      ? studyOfNormalUnits(size, points / sd!, alpha, isTwoSided)
      : studyOfPairs(size, baseRate + points / 100, baseRate, alpha, isTwoSided);
  const random = randomStream(seed, "power.totals");
  let significant = 0;
  for (let made = 0; made < simulations; made++) if (study(random)) significant++;
  return significant / simulations;
}

/** On many normal units, sign flips agree with Student's t. `effect` is in SDs of a unit. */
function studyOfNormalUnits(
  size: number,
  effect: number,
  alpha: number,
  isTwoSided: boolean,
): Study {
  const critical = tQuantile(1 - (isTwoSided ? alpha / 2 : alpha), size - 1);
  return (random) => {
    const standardMean = effect * Math.sqrt(size) + normal(random);
    const t = standardMean / Math.sqrt(sampleVarianceOf(size - 1, random));
    return (isTwoSided ? Math.abs(t) : t) >= critical;
  };
}

/** A χ² over its degrees of freedom, whose cube root is normal if they are many (Wilson and Hilferty, 1931). */
function sampleVarianceOf(df: number, random: Random): number {
  const rootVariance = 2 / (9 * df);
  return (1 - rootVariance + Math.sqrt(rootVariance) * normal(random)) ** 3;
}

/** On pairs of one pass or failure, sign flips are the exact sign test of the pairs that differ. */
function studyOfPairs(
  size: number,
  treatedRate: number,
  controlRate: number,
  alpha: number,
  isTwoSided: boolean,
): Study {
  const winChance = treatedRate * (1 - controlRate);
  const lossChance = Math.max(0, 1 - treatedRate) * controlRate;
  const differingPairs = new BinomialCdf(size, winChance + lossChance);
  const lossesAmong = binomialsOf(lossChance / (winChance + lossChance));
  const flipsOf = binomialsOf(0.5);
  return (random) => {
    const differing = differingPairs.valueAt(random.uniform());
    const losses = lossesAmong(differing).valueAt(random.uniform());
    const flips = flipsOf(differing);
    const p = isTwoSided
      ? 2 * flips.atMost(Math.min(losses, differing - losses))
      : flips.atMost(losses);
    return isSignificant(p, alpha);
  };
}

/** The binomial distribution of this chance for any n, each made once. */
function binomialsOf(chance: number): (n: number) => BinomialCdf {
  const made: BinomialCdf[] = [];
  return (n) => (made[n] ??= new BinomialCdf(n, chance));
}
