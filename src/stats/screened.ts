import { hypergeometric, logMoment, maxOf, type Discrete } from "./discrete.js";

/** A sample of `drawn` from `total`, of which `marked` are marked. */
export type Urn = [total: number, marked: number, drawn: number];

/**
 * The distribution of X given X > B, for independent hypergeometric counts X and B.
 *
 * @example givenMore([4, 2, 2], [2, 1, 1]) // X is 1 or 2, with chances 2/3 and 1/3
 */
export function givenMore(xUrn: Urn, bUrn: Urn): Discrete {
  const x = hypergeometric(...xUrn);
  const b = hypergeometric(...bUrn);
  const min = Math.max(x.min, b.min + 1);
  if (min > maxOf(x)) throw new RangeError("X can't exceed B.");
  const logP = x.logP
    .slice(min - x.min)
    .map((logChance, i) => logChance + logMoment(b, 0, b.min, min + i - 1));
  const logTotal = logMoment({ min, logP }, 0);
  return { min, logP: logP.map((value) => value - logTotal) };
}
