// The measures of one revision, which cell means and contrasts are made of.
import { InputError, type Warn } from "../model/problems.js";
import type { Revision } from "../model/run.js";
import { count, listOf } from "../model/text.js";
import { checkCauses } from "./causes.js";
import { compare } from "./comparison.js";
import { NOT_EVALUATED, PASSED } from "./grader.js";
import type { Observation } from "./observations.js";
import { checkSplit, inSplit } from "./splits.js";
import type { Subject } from "./subject.js";

export const MEASURES = [
  "target-repair",
  "net-change",
  "breakage",
  "accuracy",
  "cause-repair",
  "neutralized",
] as const;

/** What to take from each revision. Every measure is in points. */
export interface Measure {
  measure: (typeof MEASURES)[number];
  /** All tasks, if absent. */
  split?: string;
  /** For `cause-repair` and `neutralized`. The target's own cause, if absent. */
  cause?: string | string[];
}

/** Whether a non-viable child counts as its parent unchanged, or is left out. */
export type NonViable = "unchanged" | "drop";

export type Measured = Observation & { value: number };

/** A child neutralized a cause if it repaired at least this share of its failures, in points. */
const NEUTRALIZED_AT = 50;

/** Refuses a split or a cause that the measure doesn't take, or that the data doesn't have. */
export function checkMeasure(measure: Measure, subjects: readonly Subject[], place: string): void {
  const idleKey = idleKeyOf(measure);
  if (idleKey) {
    throw new InputError(
      place,
      `${measure.measure} takes no ${idleKey}.`,
      "Remove it, or change the measure.",
    );
  }
  checkSplit(measure.split, subjects, place);
  checkCauses([measure.cause ?? []].flat(), subjects, place);
}

function idleKeyOf({ measure, split, cause }: Measure): keyof Measure | undefined {
  const takesCause = measure === "cause-repair" || measure === "neutralized";
  if (cause !== undefined && !takesCause) return "cause";
  if (split && measure === "target-repair") return "split";
  return undefined;
}

/** The observations that have a value. A warning, which names the request by `label`, lists the rest. */
export function measureAll(
  measure: Measure,
  observations: readonly Observation[],
  nonViable: NonViable,
  label: string,
  warn: Warn,
): Measured[] {
  const measured: Measured[] = [];
  const unmeasured: string[] = [];
  for (const observation of observations) {
    const { parent, child, viable } = observation.revision;
    if (!viable && nonViable === "drop") continue;
    const value = valueOf(measure, observation);
    if (value === undefined) unmeasured.push(child ?? `from ${parent}`);
    else measured.push({ ...observation, value });
  }
  if (unmeasured.length > 0) {
    warn(
      "unmeasured",
      `${label} leaves out ${count(unmeasured.length, "attempt")} (${listOf(unmeasured, 3)}) for ` +
        `which the outcomes give no ${measure.measure}. Check that parent and child were ` +
        "evaluated on those tasks, or filter them out with where.",
    );
  }
  return measured;
}

/** One revision's value, or undefined if the outcomes don't give it. */
export function valueOf(
  { measure, split, cause }: Measure,
  observation: Observation,
): number | undefined {
  const { run, revision, grader } = observation;
  const { parent, targets, viable } = revision;
  switch (measure) {
    case "target-repair": {
      const failedTargets = targets.filter((task) => grader.everFailed(parent, task));
      // A parent that passed some of a target's repeats has still not repaired it.
      if (!viable) return inPoints(0, failedTargets.length);
      return passRate(observation, failedTargets, split);
    }
    case "accuracy":
      return passRate(observation, [...run.tasks.keys()], split);
    case "net-change": {
      const { repaired, broken, tasks } = compare(grader, parent, resultOf(revision), split);
      return inPoints(repaired - broken, tasks);
    }
    case "breakage": {
      const { broken, parentPasses } = compare(grader, parent, resultOf(revision), split);
      return inPoints(broken, parentPasses);
    }
    case "cause-repair":
      return passRate(observation, failuresWith(cause, observation), split);
    case "neutralized": {
      const repairRate = passRate(observation, failuresWith(cause, observation), split);
      if (repairRate === undefined) return undefined;
      return repairRate >= NEUTRALIZED_AT ? 100 : 0;
    }
  }
}

/** The agent that a revision leaves. A child that isn't viable counts as its parent unchanged. */
function resultOf({ parent, child, viable }: Revision): string {
  return viable ? child! : parent;
}

/** The parent's failures that have one of these causes or, if none is named, that of a target. */
function failuresWith(cause: Measure["cause"], { revision, grader }: Observation): number[] {
  const causes = grader.causesOf(revision.parent);
  const wanted =
    cause === undefined ? revision.targets.map((task) => causes.get(task)) : [cause].flat();
  return [...causes.keys()].filter((task) => wanted.includes(causes.get(task)));
}

/** The child's pass rate on those of these tasks that are in the split and were evaluated. */
function passRate(
  { run, revision, grader }: Observation,
  tasks: readonly number[],
  split: string | undefined,
): number | undefined {
  const verdicts = grader.verdictsOf(resultOf(revision));
  const evaluated = tasks.filter(
    (task) => verdicts[task] !== NOT_EVALUATED && inSplit(run, task, split),
  );
  const passed = evaluated.filter((task) => verdicts[task] === PASSED);
  return inPoints(passed.length, evaluated.length);
}

function inPoints(part: number, whole: number): number | undefined {
  return whole > 0 ? (100 * part) / whole : undefined;
}
