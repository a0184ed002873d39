// Procedures that know nothing of revisions.
import { clopperPearson as exactInterval } from "../clopper-pearson.js";
import type { Interval } from "../conventions.js";
import { holm as adjustByHolm } from "../holm.js";
import { mcnemar } from "../mcnemar.js";
import { randomStream } from "../random.js";
import { signFlipTest as flipSigns, type Alternative, type SignFlipTest } from "../sign-flip.js";
import {
  checkedNumbers,
  checkNoMore,
  checkWholeNumber,
  describe,
  LARGEST_COUNT,
} from "./argument-checks.js";

export interface SignFlipOptions {
  /** Two-sided, if absent: twice the smaller tail. */
  alternative?: Alternative;
  /** 10,000 if absent. If there are no more patterns of signs than this, all are enumerated. */
  resamples?: number;
  /** 1 if absent. */
  seed?: number;
}

/** Sums of larger values could overflow. */
const LARGEST_VALUE = 1e100;

const ALTERNATIVES: readonly string[] = ["greater", "less", "two-sided"];

/**
 * Are paired differences centred on 0? This is Fisher's randomization test (The Design of
 * Experiments, 1935, section 21). It is exact if they are independent and symmetric under the null.
 * Sums that differ by less than 1e-11 of the values' total size count as tied.
 *
 * @example
 * signFlipTest([1, 2, 3], { alternative: "greater" }).p; // 0.125
 */
export function signFlipTest(
  differences: ArrayLike<number>,
  options: SignFlipOptions = {},
): SignFlipTest {
  const values = checkedNumbers(
    "differences",
    differences,
    `numbers up to ${LARGEST_VALUE} in size`,
    (value) => Math.abs(value) <= LARGEST_VALUE,
  );
  if (typeof options !== "object" || options === null) {
    throw new RangeError(`options is ${describe(options)}. Give an object, or leave it out.`);
  }
  const { alternative = "two-sided", resamples = 10_000, seed = 1, ...others } = options;
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) {
    throw new RangeError(
      `options has no ${describe(unknown)}. Give alternative, resamples or seed.`,
    );
  }
  if (!ALTERNATIVES.includes(alternative)) {
    throw new RangeError(
      `alternative is ${describe(alternative)}. Give one of ${ALTERNATIVES.join(", ")}.`,
    );
  }
  checkWholeNumber("resamples", resamples, 100, LARGEST_COUNT);
  checkWholeNumber("seed", seed, 0, Number.MAX_SAFE_INTEGER);
  return flipSigns(values, alternative, resamples, randomStream(seed, "signFlipTest"));
}

/**
 * The exact two-sided p for the tasks that one agent repaired and broke against another (McNemar,
 * 1947, Psychometrika 12, 153–157), as R's `binom.test(repaired, repaired + broken)` gives it.
 *
 * @example
 * mcnemarTest(5, 0); // 0.0625
 */
export function mcnemarTest(repaired: number, broken: number, ...extra: never[]): number {
  checkNoMore("mcnemarTest", extra);
  checkWholeNumber("repaired", repaired, 0, LARGEST_COUNT);
  checkWholeNumber("broken", broken, 0, LARGEST_COUNT);
  return mcnemar(repaired, broken);
}

/** The interval is checked against R up to this size. Its beta quantiles grow less accurate with size. */
const MOST_TRIALS = 1_000_000;

/**
 * The exact 95% interval for a proportion (Clopper and Pearson, 1934, Biometrika 26, 404–413), as
 * R's `binom.test` gives it.
 *
 * @example
 * clopperPearson(0, 23); // [0, 0.148]
 */
export function clopperPearson(successes: number, trials: number, ...extra: never[]): Interval {
  checkNoMore("clopperPearson", extra);
  checkWholeNumber("trials", trials, 1, MOST_TRIALS);
  checkWholeNumber("successes", successes, 0, trials);
  return exactInterval(successes, trials);
}

/**
 * Adjusts a family of p-values, in the order given (Holm, 1979, Scandinavian Journal of Statistics
 * 6, 65–70), as R's `p.adjust(p, "holm")` does.
 *
 * @example
 * holm([0.01, 0.04, 0.03]); // [0.03, 0.06, 0.06]
 */
export function holm(pValues: ArrayLike<number>): number[] {
  return adjustByHolm(
    checkedNumbers("pValues", pValues, "numbers from 0 to 1", (p) => p >= 0 && p <= 1),
  );
}
