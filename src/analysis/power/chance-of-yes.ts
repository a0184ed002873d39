// How often a contrast of few normal units gets a yes, which asks for more than a significant p.
import { STATISTICAL_OPTIONS, withDefaults } from "../../model/options.js";
import { isSignificant } from "../../stats/power.js";
import { normal, randomStream } from "../../stats/random.js";
import { allowedPOf } from "../shared/contrast-evidence.js";
import { allowedP, leanOf, survivesSkew } from "../shared/skew-allowance.js";
import type { ContrastDesign, Question } from "./request.js";
import { sizeReaching, type ChanceOfYes } from "./study-size.js";

/** Enough to enumerate the smallest studies that can get a yes. */
const RESAMPLES = 2048;

/** Undefined for pairs of one pass or failure, and for many units, where no skew can hide. */
export function chanceOfYes(
  design: ContrastDesign,
  question: Question,
  size: number,
  points: number,
): ChanceOfYes | undefined {
  if (design.baseRate !== undefined || leanOf(0, size).unseen === 0) return undefined;
  const fewest = fewestForYes(design, question.alpha);
  const powerAt = (units: number): number =>
    units < fewest ? 0 : simulateYes(design, units, points, question.alpha);
  const needed = question.size === undefined ? sizeReaching(question.power, powerAt) : undefined;
  return { fewest, power: powerAt(size), size: needed };
}

/** The best that units can do is all to fall on one side. */
function fewestForYes({ alternative }: ContrastDesign, alpha: number): number {
  const sides = alternative === "two-sided" ? 2 : 1;
  let units = 1;
  while (!isSignificant(allowedP(2 ** -units, 1, sides, leanOf(0, units)).unseen, alpha)) units++;
  return units;
}

function simulateYes(design: ContrastDesign, size: number, points: number, alpha: number): number {
  const { sd, alternative, simulations, seed } = design;
  const options = withDefaults({ seed, resamples: RESAMPLES }, STATISTICAL_OPTIONS);
  const random = randomStream(seed, "power.units");
  let yeses = 0;
  for (let study = 0; study < simulations; study++) {
    const clusters = Array.from({ length: size }, () => ({
      sum: points + sd! * normal(random),
      size: 1,
    }));
    const allowed = allowedPOf(`power.${study}`, alternative, clusters, options);
    if (survivesSkew([allowed], alpha)[0]) yeses++;
  }
  return yeses / simulations;
}
