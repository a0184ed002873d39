/** Far below the step between two uniform random numbers, and below any level of a test. */
const NEGLIGIBLE = 1e-18;

/** A binomial distribution on the values that are at all likely, which are few however large n is. */
export class BinomialCdf {
  private readonly min: number;
  private readonly cumulative: number[];

  constructor(n: number, q: number) {
    const mode = Math.min(n, Math.floor((n + 1) * q));
    const odds = q / (1 - q);
    const below = weightsFromMode(mode, (step) => (mode - step) / (n - mode + step + 1) / odds);
    const above = weightsFromMode(
      n - mode,
      (step) => ((n - mode - step) / (mode + step + 1)) * odds,
    );
    let total = 0;
    const sums = [...below.toReversed(), 1, ...above].map((weight) => (total += weight));
    this.min = mode - below.length;
    this.cumulative = sums.map((sum) => sum / total);
  }

  /** P(X ≤ value). */
  atMost(value: number): number {
    return value < this.min ? 0 : (this.cumulative[value - this.min] ?? 1);
  }

  /** The value that a uniform number in [0, 1) draws. */
  valueAt(share: number): number {
    return this.min + this.cumulative.findIndex((chance) => chance > share);
  }
}

/** The chances on one side of the mode, over the mode's. `ratio` gives each over the one before. */
function weightsFromMode(most: number, ratio: (step: number) => number): number[] {
  const weights: number[] = [];
  let weight = 1;
  while (weights.length < most && weight > NEGLIGIBLE) {
    weight *= ratio(weights.length);
    weights.push(weight);
  }
  return weights;
}
