// Whether the targets were drawn and evaluated as the tests of directedness and spread assume.
import { isEligible, type ClassifiedRun } from "../../engine/attempts.js";
import { drawNumbers, sharedDrawsIn } from "../../engine/shared-draws.js";
import { sumBy } from "../../model/collections.js";
import type { RevisionCounts } from "../../model/counts.js";
import type { Revision } from "../../model/run.js";
import { bernoulli, givenAtLeast, tiltedMean } from "../../stats/discrete.js";
import { upperTail } from "../../stats/exact-test.js";
import { isSignificant } from "../../stats/power.js";
import { unscreenedNullOf } from "../directedness/revision-null.js";
import { flawNamed, type Flaw } from "./flaws.js";
import { repeatsProbeDraws } from "./repeated-probe-draws.js";

/** Were children evaluated on their targets more often than on the rest of the pool? */
export interface BlindEvaluation {
  /** The targets of all evaluated children, eligible or not, and those that were evaluated. */
  targets: number;
  evaluated: number;
  expected: number;
  /** Exact and one-sided. */
  p: number;
}

export interface DrawReview {
  /** What makes every p a description. */
  flaw?: Flaw;
  /** A number for each shared draw, by the revisions that were given it. */
  sharedDraws: Map<Revision, number>;
  blindEvaluation?: BlindEvaluation;
  /** Whether each child was evaluated, or kept, with regard to its own target. */
  favoursOwnTarget: boolean;
}

/** A check of the design fails at this p. It is below the usual level, since it withdraws a verdict. */
const CHECK_LEVEL = 0.01;

const NEARLY_ALL = 0.9;

export function reviewDraws(runs: readonly ClassifiedRun[], alpha: number): DrawReview {
  const draws = runs.flatMap((run) => run.draws ?? []);
  const coverage = runs.map((run) => (run.draws ?? []).flatMap((draw) => draw.coverage ?? []));
  const blindEvaluation = blindEvaluationOf(coverage.flat());
  const mayLackChildren = runs.filter((run) => !run.allChildren).map(unscreenedTablesOf);
  const triesTargetFirst = failsCheck(coverage, tailOf, CHECK_LEVEL);
  const repeatsTarget = failsCheck(runs.map(repetitionsIn), tailOf, CHECK_LEVEL);
  const lacksFailures = failsCheck(mayLackChildren, suspectTailOf(alpha), alpha);
  const isScreened = runs.some((run) => run.draw === "screened" || run.flaw === "unstated-screen");
  const checks = {
    blindEvaluation,
    favoursOwnTarget: triesTargetFirst || repeatsTarget || lacksFailures || isScreened,
  };
  if (runs.some((run) => run.draw === "not-random")) {
    return { flaw: "not-random", sharedDraws: new Map(), ...checks };
  }

  const shared = sharedDrawsIn(draws);
  const sharedSingles = shared.filter(([first]) => !first!.several);
  let flaw = runs.map((run) => flawNamed(run.flaw)).find((stored) => stored !== undefined);
  if (triesTargetFirst) flaw ??= "target-first";
  if (repeatsTarget) flaw ??= "target-repeated";
  if (failsCheck(runs.map(inheritancesIn), inheritedTailOf, CHECK_LEVEL))
    flaw ??= "target-inherited";
  if (sharedSingles.length < shared.length) flaw ??= "shared-target-sets";
  if (repeatsProbeDraws(runs)) flaw ??= "probe-same-draws";
  if (draws.some((draw) => draw.uneven)) flaw ??= "uneven-weights";
  if (lacksFailures) flaw ??= "nearly-all-repaired";
  return { flaw, sharedDraws: drawNumbers(sharedSingles), ...checks };
}

function repetitionsIn({ draws = [] }: ClassifiedRun): RevisionCounts[] {
  return draws.flatMap(({ repetition }) => repetition ?? []);
}

/** Whether a draw repeated the one that made its parent, and the chance that it would. */
interface Inheritance {
  isSame: boolean;
  chance: number;
}

function inheritancesIn({ draws = [] }: ClassifiedRun): Inheritance[] {
  const targetsByChild = new Map(draws.map(({ revision, targets }) => [revision.child, targets]));
  return draws
    .filter(({ revision }) => targetsByChild.has(revision.parent))
    .map(({ revision, targets, chance }) => ({
      isSame: targetsByChild.get(revision.parent) === targets,
      chance,
    }));
}

function inheritedTailOf(inheritances: readonly Inheritance[]): number {
  const repeats = inheritances.filter(({ isSame }) => isSame).length;
  return upperTail(
    inheritances.map(({ chance }) => bernoulli(chance)),
    repeats,
  );
}

function unscreenedTablesOf({ attempts, screening }: ClassifiedRun): RevisionCounts[] {
  const tables = attempts.filter(isEligible).map(({ counts }) => counts);
  return screening ? [] : tables.filter(({ passes }) => passes === undefined);
}

/** Whether all runs together fail, or one fails by more than so many runs would by chance. */
function failsCheck<Item>(
  itemsByRun: readonly Item[][],
  pOf: (items: readonly Item[]) => number,
  level: number,
): boolean {
  if (isSignificant(pOf(itemsByRun.flat()), level)) return true;
  const runs = itemsByRun.length;
  return runs > 1 && itemsByRun.some((items) => isSignificant(runs * pOf(items), CHECK_LEVEL));
}

function repairedIn(tables: readonly RevisionCounts[]): number {
  return sumBy(tables, (table) => table.targetsRepaired);
}

function targetsIn(tables: readonly RevisionCounts[]): number {
  return sumBy(tables, (table) => table.targets);
}

function tailOf(tables: readonly RevisionCounts[]): number {
  return upperTail(tables.map(unscreenedNullOf), repairedIn(tables));
}

function blindEvaluationOf(coverage: readonly RevisionCounts[]): BlindEvaluation | undefined {
  if (coverage.length === 0) return undefined;
  return {
    targets: targetsIn(coverage),
    evaluated: repairedIn(coverage),
    expected: tiltedMean(coverage.map(unscreenedNullOf), 0),
    p: tailOf(coverage),
  };
}

/** Small where nearly every child repaired a target, and a log without the others would explain the result. */
function suspectTailOf(alpha: number): (tables: readonly RevisionCounts[]) => number {
  return (tables) => {
    const successes = tables.filter((table) => table.targetsRepaired > 0);
    if (successes.length < NEARLY_ALL * tables.length) return 1;
    if (repairedIn(tables) >= NEARLY_ALL * targetsIn(tables)) return tailOf(tables);
    // With several targets, one repair may have been enough to get a child into the log.
    const chancesOfOne = tables.map((table) => bernoulli(upperTail([unscreenedNullOf(table)], 1)));
    const ofSuccesses = upperTail(chancesOfOne, successes.length);
    const givenOne = successes.map((table) => givenAtLeast(unscreenedNullOf(table), 1));
    const survives = isSignificant(upperTail(givenOne, repairedIn(successes)), alpha);
    return survives ? ofSuccesses : Math.min(ofSuccesses, tailOf(tables));
  };
}
