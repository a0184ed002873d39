// Directedness on graded scores: did the target's score rise more than those of the other failures?
import { absences, type Absent } from "../../engine/absence.js";
import type { Origin } from "../../engine/attempts.js";
import type { Scope } from "../../engine/scope.js";
import { sumBy } from "../../model/collections.js";
import type { Interval } from "../../stats/conventions.js";
import { mean } from "../../stats/libraries.js";
import type { Unit } from "../../stats/randomization.js";
import { chosenMinusOthers, type Rearrangeable } from "../../stats/rearrangements.js";
import { skewedMeanLimit } from "../../stats/skewed-mean.js";
import { whyNoInterval } from "../shared/mean-interval.js";
import {
  influencesOf,
  intervalOverDraws,
  redrawOf,
  sharedRedraws,
  testRedraws,
  unitOf,
  type Redraw,
} from "../shared/redraws.js";
import type { RevisionTable } from "../shared/revision-tables.js";
import type { Equivalence } from "../shared/target-verdict.js";
import { changesOf } from "../shared/task-changes.js";
import type { Draws, TestedDraw } from "./draws.js";

/** A task's change is the child's score minus the parent's, in their unit, and positive is better. */
export interface ScoreDirectedness {
  /** The means over revisions of the targets' mean change, and of the other failures'. */
  targetChange: number;
  otherChange: number;
  difference: number;
  interval?: Interval;
  /** One-sided, by redrawing the targets. */
  p: number;
  /** Holm's, over the runs, the groups or the causes that stand side by side. */
  pAdjusted?: number;
  /** The p that the most extreme targets would have given. */
  smallestP: number;
  monteCarloError: number;
  enumerated: boolean;
  equivalence?: Equivalence;
  absent?: Absent;
}

/** Every table must have an origin. */
export function compareScores(
  draws: Draws,
  label: string,
  scope: Scope,
  margin?: number,
): ScoreDirectedness {
  const changes = draws.map(({ tables }) => tables.map(({ origin }) => meanChangesOf(origin!)));
  const differences = changes.map((draw) => draw.map(({ target, others }) => target - others));
  const revisions = changes.flat();
  const test = testRedraws(
    draws.map(redrawUnitOf),
    revisions.length,
    "directedness.scores.p",
    scope,
  );
  const interval = intervalOverDraws(differences, "directedness.scores.interval", label, scope);
  return {
    targetChange: mean(revisions.map(({ target }) => target)),
    otherChange: mean(revisions.map(({ others }) => others)),
    difference: mean(differences.flat()),
    interval,
    p: test.p,
    smallestP: test.smallestP,
    monteCarloError: test.monteCarloError,
    enumerated: test.enumerated,
    equivalence: scoreEquivalenceOf(differences, margin),
    ...absences({ interval: !interval && whyNoInterval(draws.length) }),
  };
}

function scoreEquivalenceOf(
  differences: readonly number[][],
  margin: number | undefined,
): Equivalence | undefined {
  if (margin === undefined) return undefined;
  const upperLimit = skewedMeanLimit(influencesOf(differences));
  if (upperLimit === undefined) return undefined;
  return { margin, upperLimit, ruledOut: upperLimit < margin };
}

/** Weights describe the draw of a single target, as they do for repairs. */
function meanChangesOf(origin: Origin): { target: number; others: number } {
  const changeOn = changesOf(origin);
  const members = origin.members();
  const targets = members.filter(({ target }) => target);
  const others = members.filter(({ target }) => !target);
  const weightOf = ({ weight }: { weight: number }): number => (targets.length === 1 ? weight : 1);
  return {
    target: mean(targets.map(({ task }) => changeOn(task))),
    others:
      sumBy(others, (other) => weightOf(other) * changeOn(other.task)) / sumBy(others, weightOf),
  };
}

function redrawUnitOf({ tables }: TestedDraw): Unit | Rearrangeable {
  const { counts, origin } = tables[0]!;
  if (counts.targets === 1) return unitOf(sharedRedraws(tables.map(redrawsOf)));
  const changeOn = changesOf(origin!);
  const members = origin!.members();
  return chosenMinusOthers(
    members.filter(({ target }) => target).map(({ task }) => changeOn(task)),
    members.filter(({ target }) => !target).map(({ task }) => changeOn(task)),
  );
}

/** The difference that each failure would have given, had it been the only target. */
function redrawsOf({ origin }: RevisionTable): Redraw[] {
  const changeOn = changesOf(origin!);
  const members = origin!.members();
  const totalWeight = sumBy(members, ({ weight }) => weight);
  // Measuring from one member keeps a change that all tasks share from leaving rounding errors.
  const base = changeOn(members[0]!.task);
  const total = sumBy(members, ({ task, weight }) => weight * (changeOn(task) - base));
  return members.map((member) => {
    const change = changeOn(member.task) - base;
    const othersChange = (total - member.weight * change) / (totalWeight - member.weight);
    return redrawOf(member, change - othersChange, origin!);
  });
}
