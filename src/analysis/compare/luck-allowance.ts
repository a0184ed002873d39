// How far a run's logged best could stand above its true score.
import { sumBy } from "../../model/collections.js";
import { normalQuantile, sampleVariance } from "../../stats/libraries.js";
import { luckiestLead } from "../../stats/luckiest-lead.js";
import { ancestryOf, shownOnTheWay } from "./agent-history.js";
import { commonTasks, scoredIds, scoresOn } from "./aligned-scores.js";
import type { CutRun } from "./equal-budget.js";
import { loopGaveOneScore, noiseIn } from "./whole-scores.js";

/** It lies above the mean, so that the allowance errs high. */
const UPPER_QUARTILE = 0.25;
/** A control with so many scores stands for the true score. */
const WITHOUT_NOISE = 1e9;

/**
 * What the best would lead its seed by if no edit did anything: each edit on its path is taken for
 * the luckiest of an equal share of the attempts, and all its gains on tasks shown for memorising.
 * It is an allowance, and errs high. Undefined where the noise is unknown.
 */
export function luckOf(cut: CutRun): number | undefined {
  if (loopGaveOneScore(cut)) return luckOfOneScore(cut);
  const { loop, revisions, seed, best } = cut;
  const ids = scoredIds(loop, seed);
  const before = scoresOn(loop, seed, ids);
  const after = scoresOn(loop, best, ids);
  const tasks = commonTasks([before, after]);
  if (tasks.length < 2) return undefined;
  if (best === seed) return 0;

  const changeOn = (task: number): number => after.merits[task]! - before.merits[task]!;
  const standardError = Math.sqrt(sampleVariance(tasks.map(changeOn)) / tasks.length);
  const edits = Math.max(1, ancestryOf(loop.run, best).length);
  // Steps that are skipped may be those of children that lost, and weren't logged.
  const steps = (revisions.at(-1)!.step ?? 0) - (revisions[0]!.step ?? 0) + 1;
  const rivals = Math.max(revisions.length, steps) / edits + 1;

  const shown = shownOnTheWay(loop.run, best);
  const memorised = sumBy(tasks, (task) =>
    shown.has(ids[task]!) ? Math.max(0, changeOn(task)) : 0,
  );
  return Math.sqrt(edits) * expectedHighest(rivals) * standardError + memorised / tasks.length;
}

/** The luck of the luckiest of the run's evaluations, which bounds that of its best however it was chosen. */
function luckOfOneScore(cut: CutRun): number | undefined {
  const { lostAttempts = 0, attemptsUnknown } = cut.whole.run;
  const { noise } = noiseIn(cut);
  if (noise?.sd === 0) return 0;
  if (!noise || attemptsUnknown) return undefined;
  const rivals = cut.revisions.length + lostAttempts + 1;
  const contest = { rivals, rivalScores: 1, controlScores: WITHOUT_NOISE, df: noise.df };
  return noise.sd * luckiestLead(UPPER_QUARTILE, contest);
}

/** Of this many standard normal values, by Blom's approximation. */
function expectedHighest(values: number): number {
  return normalQuantile((values - 0.375) / (values + 0.25));
}
