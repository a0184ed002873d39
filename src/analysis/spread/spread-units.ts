// Each revision's spread, and what it would have been had another target been drawn.
import type { Origin } from "../../engine/attempts.js";
import type { Member } from "../../engine/eligibility.js";
import { groupBy, sumBy } from "../../model/collections.js";
import { sameScore } from "../../model/scores.js";
import type { Unit } from "../../stats/randomization.js";
import { redrawOf, sharedRedraws, unitOf, type Redraw } from "../shared/redraws.js";
import { changesOf } from "../shared/target-scores.js";

/** What a failure is worth on a child: 1 if it was repaired, or else its change of score. */
export type Valuation = (origin: Origin) => (member: Member) => number;

export const REPAIRS: Valuation = () => (member) => Number(member.repaired);

export const SCORE_CHANGES: Valuation = (origin) => {
  const changeOn = changesOf(origin);
  return (member) => changeOn(member.task);
};

/** The mean values of the target, of the other failures in its category, and of those outside. */
export interface Reach {
  target: number;
  category: number;
  outside: number;
}

/** A revision whose target can be redrawn. `observed` is its value in the category minus that outside. */
export interface SpreadUnit extends Unit {
  origin: Origin;
  reach: Reach;
}

/** The revisions that have one target, and other failures both in and outside its category. */
export function spreadUnitsOf(
  revisions: readonly { origin?: Origin }[],
  valuation: Valuation,
): SpreadUnit[] {
  return revisions.flatMap(({ origin }) => {
    if (origin?.targets.length !== 1) return [];
    const candidates = candidatesOf(origin, valuation);
    const drawn = candidates.find(({ member }) => member.target);
    if (!drawn) return [];
    return { ...unitOf(redrawsOf(candidates, origin)), origin, reach: drawn.reach };
  });
}

/** The children of one draw as a single unit. */
export function unitOfDraw(draw: readonly SpreadUnit[], valuation: Valuation): Unit {
  if (draw.length === 1) return draw[0]!;
  const byChild = draw.map(({ origin }) => redrawsOf(candidatesOf(origin, valuation), origin));
  return unitOf(sharedRedraws(byChild));
}

interface Candidate {
  member: Member;
  reach: Reach;
}

/** Every failure for which a spread exists, as if it were the target. */
function candidatesOf(origin: Origin, valuation: Valuation): Candidate[] {
  const { tasks } = origin.grader.run;
  const members = origin.members();
  const valueOf = valuation(origin);
  const total = sumBy(members, valueOf);
  const candidates: Candidate[] = [];
  for (const [category, inside] of groupBy(members, ({ task }) => tasks[task]!.category)) {
    const failuresOutside = members.length - inside.length;
    if (category === undefined || inside.length < 2 || failuresOutside === 0) continue;
    const totalInside = sumBy(inside, valueOf);
    const outside = (total - totalInside) / failuresOutside;
    for (const member of inside) {
      const target = valueOf(member);
      const reach = { target, category: (totalInside - target) / (inside.length - 1), outside };
      candidates.push({ member, reach });
    }
  }
  return candidates;
}

function redrawsOf(candidates: readonly Candidate[], origin: Origin): Redraw[] {
  return candidates.map(({ member, reach: { category, outside } }) => {
    // Means that are equal but for rounding must not be ranked.
    const difference = sameScore(category, outside) ? 0 : category - outside;
    return redrawOf(member, difference, origin);
  });
}
