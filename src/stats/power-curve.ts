import { binomial, tilted, type Discrete } from "./discrete.js";
import { isSignificant } from "./power.js";

/** Far below what could move a power or a critical value. */
const NEGLIGIBLE = 1e-18;

/** The distribution of a sum, as one term after another is added. */
class RunningSum {
  private min = 0;
  private p = Float64Array.of(1);

  add(min: number, term: Float64Array): void {
    const next = new Float64Array(this.p.length + term.length - 1);
    for (let y = 0; y < term.length; y++)
      for (let i = 0; i < this.p.length; i++) next[i + y]! += term[y]! * this.p[i]!;
    const first = next.findIndex((p) => p > NEGLIGIBLE);
    this.p = next.subarray(first, next.findLastIndex((p) => p > NEGLIGIBLE) + 1);
    this.min += min + first;
  }

  /** P(S ≥ from). */
  tail(from: number): number {
    let total = 0;
    for (let i = this.p.length - 1; i >= Math.max(0, from - this.min); i--) total += this.p[i]!;
    return Math.min(1, total);
  }

  /** The smallest value whose tail is at most `alpha`. */
  critical(alpha: number): number {
    let i = this.p.length;
    for (let tail = 0; i > 0 && isSignificant((tail += this.p[i - 1]!), alpha);) i--;
    return this.min + i;
  }
}

/** The exact power of the one-sided test at the odds ratio θ, for any number of terms. `nullAt(i)` is the i-th term's null. */
export function powerByCount(
  nullAt: (index: number) => Discrete,
  logTheta: number,
  alpha: number,
): (count: number) => number {
  const under = new RunningSum();
  const alternative = new RunningSum();
  const powers = [0];
  return (count) => {
    while (powers.length <= count) {
      const term = nullAt(powers.length - 1);
      under.add(term.min, tilted(term, 0));
      alternative.add(term.min, tilted(term, logTheta));
      powers.push(alternative.tail(under.critical(alpha)));
    }
    return powers[count]!;
  };
}

/** The same when each of `attempts` gives a term only with chance `rate`. */
export function powerByAttempts(
  byCount: (count: number) => number,
  attempts: number,
  rate: number,
): number {
  const { min, logP } = binomial(attempts, rate);
  return logP.reduce(
    (total, logChance, i) =>
      logChance > Math.log(NEGLIGIBLE) ? total + Math.exp(logChance) * byCount(min + i) : total,
    0,
  );
}
