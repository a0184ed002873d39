// Directedness on graded scores: did the target's score rise more than those of the other failures?
import { absences, type Absent } from "../../engine/absence.js";
import type { Origin } from "../../engine/attempts.js";
import type { Scope } from "../../engine/scope.js";
import { sumBy } from "../../model/collections.js";
import { ONE_SIDED_TAIL, TAIL, type Interval } from "../../stats/conventions.js";
import { mean, sum } from "../../stats/libraries.js";
import type { Unit } from "../../stats/randomization.js";
import { chosenMinusOthers, type Rearrangeable } from "../../stats/rearrangements.js";
import { skewedMeanInterval } from "../../stats/skewed-mean.js";
import { tiltedLimits, type Urnful } from "../../stats/tilted-limits.js";
import { usesBootstrap } from "../shared/bootstrap-intervals.js";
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
import { equivalenceAt, type Equivalence } from "../shared/target-verdict.js";
import { changesOf } from "../shared/target-scores.js";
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
  const units = draws.map(redrawUnitOf);
  const test = testRedraws(units, revisions.length, "directedness.scores.p", scope);
  const urns = draws.map((draw, index) => urnOf(draw, units[index]!));
  const interval = usesBootstrap(scope)
    ? intervalOverDraws(differences, "directedness.scores.interval", label, scope)
    : limitsOf(differences, urns, TAIL);
  const upperLimit = margin && limitsOf(differences, urns, ONE_SIDED_TAIL)?.[1];
  return {
    targetChange: mean(revisions.map(({ target }) => target)),
    otherChange: mean(revisions.map(({ others }) => others)),
    difference: mean(differences.flat()),
    interval,
    p: test.p,
    smallestP: test.smallestP,
    monteCarloError: test.monteCarloError,
    enumerated: test.enumerated,
    equivalence: equivalenceAt(upperLimit, margin),
    ...absences({ interval: !interval && whyNoInterval(draws.length) }),
  };
}

/**
 * Where most tasks don't change and a few change much, the targets may all have missed those few,
 * and look surer than they are. So each limit is the farther of the usual one and that of the redraws.
 */
function limitsOf(
  differences: readonly number[][],
  urns: readonly Urnful[],
  tail: number,
): Interval | undefined {
  const usual = skewedMeanInterval(influencesOf(differences), tail);
  if (!usual) return undefined;
  const revisions = differences.flat();
  const [low, high] = tiltedLimits(urns, sum(revisions), tail);
  return [Math.min(usual[0], low / revisions.length), Math.max(usual[1], high / revisions.length)];
}

function urnOf({ tables }: TestedDraw, unit: Unit | Rearrangeable): Urnful {
  if ("choices" in unit) return { choices: unit.choices, drawn: 1 };
  const { origin, counts } = tables[0]!;
  const changeOn = changesOf(origin!);
  const changes = origin!.members().map(({ task }) => changeOn(task));
  const centre = mean(changes);
  // Targets that lie above the mean of the set put the other failures below it.
  const stretch = changes.length / (changes.length - counts.targets);
  const choices = changes.map((change) => ({ value: stretch * (change - centre), weight: 1 }));
  return { choices, drawn: counts.targets };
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
