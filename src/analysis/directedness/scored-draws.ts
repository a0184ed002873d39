// One draw of targets under graded scores: what it gave, and what other targets would have.
import type { Origin } from "../../engine/attempts.js";
import { sumBy } from "../../model/collections.js";
import { mean } from "../../stats/libraries.js";
import type { Unit } from "../../stats/randomization.js";
import { chosenMinusOthers, type Rearrangeable } from "../../stats/rearrangements.js";
import type { Urnful } from "../../stats/tilted-limits.js";
import { redrawOf, sharedRedraws, unitOf, type Redraw } from "../shared/redraws.js";
import { changesOf } from "../shared/target-scores.js";
import type { TestedDraw } from "./draws.js";

export interface ScoredDraw {
  /** For each revision: its targets' mean change, and that minus the other failures'. */
  targetChanges: number[];
  differences: number[];
  /** The sum of those differences under redrawing, as the test and the interval take it. */
  unit: Unit | Rearrangeable;
  urn: Urnful;
}

export function scoredDrawOf({ tables }: TestedDraw): ScoredDraw {
  const origins = tables.map(({ origin }) => origin!);
  const targetChanges = origins.map((origin) => mean(origin.targets.map(changesOf(origin))));
  // Only a draw of one target is ever shared.
  const first = origins[0]!;
  return {
    targetChanges,
    ...(first.targets.length === 1 ? ofOneTarget(origins) : ofSeveral(first)),
  };
}

function ofOneTarget(origins: readonly Origin[]): Omit<ScoredDraw, "targetChanges"> {
  const byChild = origins.map(redrawsOf);
  const unit = unitOf(sharedRedraws(byChild));
  const differences = byChild.map((redraws) => redraws.find(({ target }) => target)!.value);
  return { differences, unit, urn: { choices: unit.choices, drawn: 1 } };
}

/**
 * The difference that each failure would have given as the only target. With equal weights it is
 * that failure's change minus the mean of the rest. With others it is scaled from the weighted mean
 * of the whole set, since the mean of the rest would not be centred on 0 for a blind editor.
 */
function redrawsOf(origin: Origin): Redraw[] {
  const changeOn = changesOf(origin);
  const members = origin.members();
  const totalWeight = sumBy(members, ({ weight }) => weight);
  const chanceOfAnother = 1 - sumBy(members, ({ weight }) => (weight / totalWeight) ** 2);
  // Measuring from one member keeps a change that all tasks share from leaving rounding errors.
  const base = changeOn(members[0]!.task);
  const centre =
    sumBy(members, ({ task, weight }) => weight * (changeOn(task) - base)) / totalWeight;
  return members.map((member) =>
    redrawOf(member, (changeOn(member.task) - base - centre) / chanceOfAnother, origin),
  );
}

function ofSeveral(origin: Origin): Omit<ScoredDraw, "targetChanges"> {
  const changeOn = changesOf(origin);
  const otherTasks = origin.members().flatMap(({ task, target }) => (target ? [] : task));
  const chosen = origin.targets.map(changeOn);
  const others = otherTasks.map(changeOn);
  const unit = chosenMinusOthers(chosen, others);
  const changes = [...chosen, ...others];
  const centre = mean(changes);
  // Targets that lie above the mean of the set put the other failures below it.
  const stretch = changes.length / others.length;
  const choices = changes.map((change) => ({ value: stretch * (change - centre), weight: 1 }));
  return { differences: [unit.observed], unit, urn: { choices, drawn: chosen.length } };
}
