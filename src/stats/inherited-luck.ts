// How far two agents' scores differ by luck, given how many edits lie between them.

/** The variance, over tasks, of the difference between two agents. */
export interface PairVariance {
  /** In edits, along the tree. */
  distance: number;
  variance: number;
}

/** The curve G(d) = fresh + inherited·(1 − persistence^d). */
export interface Luck {
  /** What scoring the same agent again would change. */
  fresh: number;
  /** What a child shares with its parent, because both happen to suit these tasks. */
  inherited: number;
  /** The share of inherited luck that survives an edit. */
  persistence: number;
}

interface Point {
  distance: number;
  variance: number;
  weight: number;
}

const PERSISTENCES = [0.95, 0.9, 0.8, 0.7, 0.5, 0.3];

export function varianceAt({ fresh, inherited, persistence }: Luck, distance: number): number {
  return distance === 0 ? 0 : fresh + inherited * (1 - persistence ** distance);
}

/**
 * Fits the curve to the mean variance at each distance, by least squares with neither part negative.
 * A distance is weighted by its pairs, up to `mostWeight`, since pairs that share agents say less.
 */
export function fitLuck(pairs: readonly PairVariance[], mostWeight: number): Luck {
  const points = pointsOf(pairs, mostWeight);
  const fits = PERSISTENCES.flatMap((persistence) => fitsAt(points, persistence));
  return fits.reduce((best, fit) => (misfit(points, fit) < misfit(points, best) ? fit : best));
}

function pointsOf(pairs: readonly PairVariance[], mostWeight: number): Point[] {
  const byDistance = new Map<number, { total: number; count: number }>();
  for (const { distance, variance } of pairs) {
    const { total = 0, count = 0 } = byDistance.get(distance) ?? {};
    byDistance.set(distance, { total: total + variance, count: count + 1 });
  }
  return [...byDistance].map(([distance, { total, count }]) => ({
    distance,
    variance: total / count,
    weight: Math.min(count, mostWeight),
  }));
}

/** The best line, if it is allowed, and the best with either part at zero. */
function fitsAt(points: readonly Point[], persistence: number): Luck[] {
  const faded = ({ distance }: Point): number => 1 - persistence ** distance;
  const total = (value: (point: Point) => number): number =>
    points.reduce((sum, point) => sum + point.weight * value(point), 0);
  const weight = total(() => 1);
  const meanFaded = total(faded) / weight;
  const meanVariance = total(({ variance }) => variance) / weight;
  const throughZero = total((p) => faded(p) * p.variance) / total((p) => faded(p) ** 2);
  const fits = [
    { fresh: meanVariance, inherited: 0, persistence },
    { fresh: 0, inherited: throughZero, persistence },
  ];
  if (points.length < 2) return fits;
  const slope =
    total((p) => (faded(p) - meanFaded) * p.variance) / total((p) => (faded(p) - meanFaded) ** 2);
  const intercept = meanVariance - slope * meanFaded;
  if (slope > 0 && intercept > 0) fits.push({ fresh: intercept, inherited: slope, persistence });
  return fits;
}

function misfit(points: readonly Point[], luck: Luck): number {
  return points.reduce(
    (sum, { distance, variance, weight }) =>
      sum + weight * (variance - varianceAt(luck, distance)) ** 2,
    0,
  );
}
