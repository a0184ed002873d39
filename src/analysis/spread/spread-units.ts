// Each revision's spread, and what it would have been had another target been drawn.
import { withinCauses, type CauseGroups } from "../../engine/causes.js";
import type { AnalysisSet } from "../../engine/eligibility.js";
import type { Selector } from "../../engine/filter.js";
import type { Subject } from "../../engine/subject.js";
import { analysisSetsOf, targetedRunOf, type TargetedRun } from "../../engine/targeted.js";
import { groupBy, sumBy } from "../../model/collections.js";
import type { Task } from "../../model/run.js";
import type { Choice, Unit } from "../../stats/randomization.js";

/** A revision whose target can be redrawn. `observed` is its rate in the category minus that outside. */
export interface SpreadUnit extends Unit {
  /** The repair rates of the target, of the other failures in its category, and of those outside. */
  rates: { target: number; category: number; outside: number };
}

export interface RunUnits extends TargetedRun {
  hasOutcomes: boolean;
  hasCategories: boolean;
  units: (SpreadUnit & { child: string })[];
  /** With each analysis set restricted to the target's cause. */
  causeUnits: (SpreadUnit & { cause: string })[];
}

export function runUnitsOf(
  subject: Subject,
  selects: Selector,
  causeGroups: CauseGroups | undefined,
): RunUnits {
  const tasks = subject.grader?.run.tasks ?? [];
  const units: RunUnits["units"] = [];
  const causeUnits: RunUnits["causeUnits"] = [];
  for (const [{ child }, set] of analysisSetsOf(subject, selects)) {
    if (typeof set === "string") continue;
    const unit = unitOf(set, tasks);
    if (unit) units.push({ ...unit, child: child! });
    for (const [cause, members] of withinCauses(set, causeGroups)) {
      const causeUnit = unitOf(members, tasks);
      if (causeUnit) causeUnits.push({ ...causeUnit, cause });
    }
  }
  return {
    ...targetedRunOf(subject, selects),
    hasOutcomes: subject.grader !== undefined,
    hasCategories: tasks.some((task) => task.category !== undefined),
    units,
    causeUnits,
  };
}

/** Undefined unless the set has one target, and other failures both in and outside its category. */
function unitOf(set: AnalysisSet, tasks: readonly Task[]): SpreadUnit | undefined {
  if (set.filter((member) => member.target).length !== 1) return undefined;
  const allRepairs = repairsIn(set);
  const choices: Choice[] = [];
  let drawn: Omit<SpreadUnit, "choices"> | undefined;
  for (const [category, members] of groupBy(set, (member) => tasks[member.task]!.category)) {
    const failuresOutside = set.length - members.length;
    if (category === undefined || members.length < 2 || failuresOutside === 0) continue;
    const repairsInside = repairsIn(members);
    // Failures of one category that fared alike give the same difference, so they are one choice.
    for (const [repaired, alike] of groupBy(members, (member) => member.repaired)) {
      const rates = {
        target: Number(repaired),
        category: (repairsInside - Number(repaired)) / (members.length - 1),
        outside: (allRepairs - repairsInside) / failuresOutside,
      };
      const value = rates.category - rates.outside;
      choices.push({ value, weight: sumBy(alike, (member) => member.weight), ways: alike.length });
      if (alike.some((member) => member.target)) drawn = { rates, observed: value };
    }
  }
  return drawn && { ...drawn, choices };
}

function repairsIn(members: AnalysisSet): number {
  return sumBy(members, (member) => Number(member.repaired));
}
