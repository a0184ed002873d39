/** A distribution on consecutive integers from `min`, held as logs so that no tail underflows. */
export interface Discrete {
  min: number;
  logP: Float64Array;
}

export function maxOf(distribution: Discrete): number {
  return distribution.min + distribution.logP.length - 1;
}

export function bernoulli(q: number): Discrete {
  if (q <= 0 || q >= 1) return { min: q <= 0 ? 0 : 1, logP: Float64Array.of(0) };
  return { min: 0, logP: Float64Array.of(Math.log1p(-q), Math.log(q)) };
}

/** The number of marked items among `drawn`, taken without replacement from `total`. */
export function hypergeometric(total: number, marked: number, drawn: number): Discrete {
  const unmarked = total - marked;
  return fromRatios(
    Math.max(0, drawn - unmarked),
    Math.min(drawn, marked),
    (y) => ((marked - y) * (drawn - y)) / ((y + 1) * (unmarked - drawn + y + 1)),
  );
}

export function binomial(n: number, q: number): Discrete {
  if (q <= 0 || q >= 1) return { min: q <= 0 ? 0 : n, logP: Float64Array.of(0) };
  return fromRatios(0, n, (y) => ((n - y) / (y + 1)) * (q / (1 - q)));
}

/** Builds on P(y + 1)/P(y), which is exact where jStat's log-gamma has ten digits. */
function fromRatios(min: number, max: number, ratio: (y: number) => number): Discrete {
  const logP = new Float64Array(max - min + 1);
  for (let i = 1; i < logP.length; i++) logP[i] = logP[i - 1]! + Math.log(ratio(min + i - 1));
  const logTotal = logMoment({ min, logP }, 0);
  return { min, logP: logP.map((value) => value - logTotal) };
}

/** log Σ P(y)·θ^y over y from `from` to `to`. Over all y it is the log of the null mean of θ^Y. */
export function logMoment(
  { min, logP }: Discrete,
  logTheta: number,
  from = min,
  to = Infinity,
): number {
  const first = Math.max(0, from - min);
  const last = Math.min(logP.length - 1, to - min);
  let largest = -Infinity;
  for (let i = first; i <= last; i++) largest = Math.max(largest, logP[i]! + i * logTheta);
  if (largest === -Infinity) return largest;
  let total = 0;
  for (let i = first; i <= last; i++) total += Math.exp(logP[i]! + i * logTheta - largest);
  return min * logTheta + largest + Math.log(total);
}

/** P(y)·θ^y, rescaled to sum to 1: the distribution when the odds ratio is θ. */
export function tilted(distribution: Discrete, logTheta: number): Float64Array {
  const logTotal = logMoment(distribution, logTheta) - distribution.min * logTheta;
  return distribution.logP.map((logP, i) => Math.exp(logP + i * logTheta - logTotal));
}

/** The mean of the sum of independent counts, each tilted by θ. */
export function tiltedMean(distributions: readonly Discrete[], logTheta: number): number {
  let total = 0;
  for (const distribution of distributions) {
    const { min, logP } = distribution;
    total += min;
    if (logP.length === 2) {
      total += 1 / (1 + Math.exp(logP[0]! - logP[1]! - logTheta));
      continue;
    }
    const logTotal = logMoment(distribution, logTheta) - min * logTheta;
    for (let i = 1; i < logP.length; i++) total += i * Math.exp(logP[i]! + i * logTheta - logTotal);
  }
  return total;
}

/** The variance of that sum. */
export function tiltedVariance(distributions: readonly Discrete[], logTheta: number): number {
  let total = 0;
  for (const distribution of distributions) {
    const chances = tilted(distribution, logTheta);
    const mean = chances.reduce((sum, chance, i) => sum + chance * i, 0);
    total += chances.reduce((sum, chance, i) => sum + chance * (i - mean) ** 2, 0);
  }
  return total;
}

/** The distribution of one of these whole numbers, drawn with its weight. */
export function weightedCounts(choices: readonly { value: number; weight: number }[]): Discrete {
  const min = choices.reduce((least, { value }) => Math.min(least, value), Infinity);
  const max = choices.reduce((most, { value }) => Math.max(most, value), -Infinity);
  const weights = new Float64Array(max - min + 1);
  for (const { value, weight } of choices) weights[value - min]! += weight;
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return { min, logP: weights.map((weight) => Math.log(weight / total)) };
}

/** The distribution given that the count is at least `least`, which must be possible. */
export function givenAtLeast(distribution: Discrete, least: number): Discrete {
  const min = Math.max(distribution.min, least);
  const logTotal = logMoment(distribution, 0, min);
  return { min, logP: distribution.logP.slice(min - distribution.min).map((p) => p - logTotal) };
}
