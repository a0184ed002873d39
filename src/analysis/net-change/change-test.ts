// The interval and the p of a mean change.
import type { Absent } from "../../engine/absence.js";
import { ONE_SIDED_TAIL, pFromLog, TAIL, type Interval } from "../../stats/conventions.js";
import { tCdf, tQuantile } from "../../stats/libraries.js";
import { mcnemar } from "../../stats/mcnemar.js";
import { pairedUpperLimit } from "../../stats/paired-proportions.js";
import type { TwoWayChange } from "../../stats/two-way-change.js";

/** All in the unit of the mean that they stand beside. */
export interface ChangeTest {
  /** Clustered by child and by task, or paired for one child, unless the plan asks for a bootstrap. */
  interval?: Interval;
  /** Beside a bootstrap's `interval`: the one that `p` and the verdict go with. */
  testInterval?: Interval;
  /** Two-sided. */
  p?: number;
  /** Holm's, across runs or groups. Only the p that the verdict rests on has one. */
  pAdjusted?: number;
  /** The one-sided 95% limit, which a margin is compared with. */
  upperBound?: number;
  absent?: Absent;
}

export const ONE_TASK =
  "There is one score an agent, which can't show how much of a change is luck.";
/** With one score an agent, fewer changes say too little of their own spread and skew. */
export const FEWEST_CHILDREN = 10;
export const FEW_CHILDREN = `With one score an agent, fewer than ${FEWEST_CHILDREN} children can't show how much edits vary.`;
export const NO_CHANGE = "No score changed, which can't show how much scores might.";
export const SAME_CHANGE = "Every change is the same, which can't show how much they might vary.";

const MOST_POINTS = 100;

/** Where parents are noisy, the two variances estimate the same thing and differ a little by chance. */
const LEAST_SHARE_OF_LUCK = 0.75;

/** Why the changes give no interval, or false if they give one. */
export function whyUntestable({ tasks, mean, clusteredVariance }: TwoWayChange): string | false {
  if (tasks < 2) return ONE_TASK;
  if (clusteredVariance > 0) return false;
  return mean === 0 ? NO_CHANGE : SAME_CHANGE;
}

/** For graded scores, whose noise may have one long tail. */
export function scoresTest(change: TwoWayChange): ChangeTest {
  return twoWayTest(change, change.skewness, Infinity);
}

/** For passes and failures whose changes are in points. */
export function pointsTest(change: TwoWayChange): ChangeTest {
  return twoWayTest(change, 0, MOST_POINTS);
}

function twoWayTest(change: TwoWayChange, skewness: number, most: number): ChangeTest {
  const reason = whyUntestable(change);
  if (reason) return reason === NO_CHANGE ? { p: 1 } : {};
  const { mean, clusteredVariance, luckVariance, df } = change;
  const missesLuck = clusteredVariance < LEAST_SHARE_OF_LUCK * luckVariance;
  const standardError = Math.sqrt(missesLuck ? luckVariance : clusteredVariance);
  return studentTest({ mean, standardError, df, skewness }, most);
}

/** The skewed side alone is lengthened, as in `skewedMeanInterval`. No change can exceed `most`. */
export function studentTest(
  {
    mean,
    standardError,
    df,
    skewness,
  }: Record<"mean" | "standardError" | "df" | "skewness", number>,
  most = Infinity,
): ChangeTest {
  const skewTowards = (side: number): number => Math.max(0, side * skewness);
  const limit = (side: 1 | -1, tail: number): number => {
    const reach = lengthened(tQuantile(1 - tail, df), skewTowards(side)) * standardError;
    return Math.max(-most, Math.min(most, mean + side * reach));
  };
  const t = shortened(Math.abs(mean) / standardError, skewTowards(-Math.sign(mean)));
  return {
    interval: [limit(-1, TAIL), limit(1, TAIL)],
    p: pFromLog(Math.log(2 * tCdf(-t, df))),
    upperBound: limit(1, ONE_SIDED_TAIL),
  };
}

function lengthened(t: number, skewness: number): number {
  return t + (skewness * (2 * t ** 2 + 1)) / 6;
}

/** The inverse of `lengthened`, so that p and the interval agree. */
function shortened(reach: number, skewness: number): number {
  const excess = Math.max(0, reach - skewness / 6);
  return (2 * excess) / (1 + Math.sqrt(1 + (4 * skewness * excess) / 3));
}

/** One child's passes and failures against its parent's, in points. */
export function oneChildTest(repaired: number, broken: number, tasks: number): ChangeTest {
  const limit = (up: number, down: number, tail: number): number =>
    MOST_POINTS * pairedUpperLimit(up, down, tasks, tail);
  return {
    interval: [-limit(broken, repaired, TAIL), limit(repaired, broken, TAIL)],
    p: mcnemar(repaired, broken),
    upperBound: limit(repaired, broken, ONE_SIDED_TAIL),
  };
}
