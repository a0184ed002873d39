import { TiltedSum, tiltAround } from "./convolution.js";
import type { Discrete } from "./discrete.js";

/** Where the centre is less likely than this, the values that matter near it may have been trimmed. */
const LEAST_CHANCE = 1e-6;

/** Some of the terms of a sum, and what they were seen to add to it. */
export interface SumPart {
  terms: readonly Discrete[];
  observed: number;
}

/**
 * What `sumAround` gives without each part in turn, around what the other parts were seen to add.
 * Each half of the parts is convolved once for all that the other half leaves out, so the work grows
 * with the logarithm of their number. That takes one tilt for all, so a part which alone moves the
 * sum far gets undefined.
 */
export function* sumsWithoutEach(parts: readonly SumPart[]): Generator<Discrete | undefined> {
  const observed = parts.reduce((total, part) => total + part.observed, 0);
  const terms = parts.flatMap((part) => part.terms);

  function* within(some: readonly SumPart[], rest: TiltedSum): Generator<Discrete | undefined> {
    if (some.length === 1) {
      const isNear = rest.chanceOf(observed - some[0]!.observed) >= LEAST_CHANCE;
      yield isNear ? rest.untilted() : undefined;
      return;
    }
    const firstHalf = some.slice(0, some.length >> 1);
    const secondHalf = some.slice(firstHalf.length);
    yield* within(firstHalf, rest.plus(secondHalf.flatMap((part) => part.terms)));
    yield* within(secondHalf, rest.plus(firstHalf.flatMap((part) => part.terms)));
  }

  if (parts.length > 0) yield* within(parts, new TiltedSum(tiltAround(terms, observed)));
}
