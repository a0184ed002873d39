// The measures of one revision, which cell means and contrasts are made of.
import { InputError, type Warn } from "../model/problems.js";
import type { Revision } from "../model/run.js";
import { isScoreMeasure, SCORE_MEASURES } from "../model/score-measures.js";
import { sameScore } from "../model/scores.js";
import { count, listOf } from "../model/text.js";
import { checkCauses } from "./causes.js";
import { compare } from "./comparison.js";
import { NOT_EVALUATED, PASSED } from "./grader.js";
import type { Observation } from "./observations.js";
import { checkSplit, inSplit } from "./splits.js";
import type { Subject } from "./subject.js";

/** These count passes and failures, in points. */
const PASS_MEASURES = [
  "target-repair",
  "net-change",
  "breakage",
  "accuracy",
  "cause-repair",
  "neutralized",
] as const;

export const MEASURES = [...PASS_MEASURES, ...SCORE_MEASURES] as const;

/** The generator of schemas can't follow a spread, so this doesn't come from `MEASURES`. */
type MeasureName = (typeof PASS_MEASURES)[number] | (typeof SCORE_MEASURES)[number];

/** For each measure of passes, the one that asks its question of graded scores. */
const SCORE_COUNTERPARTS: Partial<Record<Measure["measure"], Measure["measure"]>> = {
  "target-repair": "target-score-change",
  "net-change": "score-change",
  breakage: "score-change",
  accuracy: "score",
  "cause-repair": "cause-score-change",
  neutralized: "cause-score-change",
};

/** What to take from each revision. */
export interface Measure {
  measure: MeasureName;
  /** All tasks, if absent. */
  split?: string;
  /** For the measures of a cause. The target's own cause, if absent. */
  cause?: string | string[];
}

/** Whether a non-viable child counts as its parent unchanged, or is left out. */
export type NonViable = "unchanged" | "drop";

export type Measured = Observation & { value: number };

/** A child neutralized a cause if it repaired at least this share of its failures, in points. */
const NEUTRALIZED_AT = 50;

/** Whether each value is a child's score less its parent's, and so carries the parent's luck. */
export function subtractsParent({ measure }: Measure): boolean {
  return ["net-change", "score-change", "cause-score-change"].includes(measure);
}

/** The least and the most that one revision can give. */
export function rangeOf(measure: Measure): [least: number, most: number] {
  if (isScoreMeasure(measure)) return [-Infinity, Infinity];
  return [measure.measure === "net-change" ? -100 : 0, 100];
}

/** Where a measure cuts graded scores at a threshold, the measure that keeps them whole. */
export function gradedMeasureFor(
  { measure }: Measure,
  observations: readonly Observation[],
): Measure["measure"] | undefined {
  const isGraded = observations.some(({ scorebook }) => scorebook.graded);
  return isGraded ? SCORE_COUNTERPARTS[measure] : undefined;
}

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
  const takesCause = measure.startsWith("cause-") || measure === "neutralized";
  if (cause !== undefined && !takesCause) return "cause";
  if (split && measure.startsWith("target-")) return "split";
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
      "Attempts for which the outcomes don't give the measure are left out. Check that parent and " +
        "child were evaluated on those tasks, or filter them out with where.",
      `${label} leaves out ${count(unmeasured.length, "attempt")} with no ${measure.measure} (${listOf(unmeasured, 3)})`,
    );
  }
  warnOfScoredNonViable(measure, observations, label, warn);
  return measured;
}

function warnOfScoredNonViable(
  measure: Measure,
  observations: readonly Observation[],
  label: string,
  warn: Warn,
): void {
  const children = observations
    .filter((observation) => overruledValueOf(measure, observation) !== undefined)
    .map(({ revision }) => revision.child!);
  if (children.length === 0) return;
  warn(
    "scored-not-viable",
    "Some children are marked as not viable, yet were scored and passed tasks. Cells and " +
      "contrasts ignore those scores, and directedness counts them, so their tables can give two " +
      "rates for one group. Check the marks, and that they were made without regard to the scores.",
    `${label} ignores the scores of ${count(children.length, "child", "children")} (${listOf(children, 3)})`,
  );
}

/** The value that a child which is marked as not viable has by its own scores, if it seems to work. */
export function overruledValueOf(measure: Measure, observation: Observation): number | undefined {
  const { revision, grader, scorebook } = observation;
  const { viable, child } = revision;
  if (viable || child === undefined) return undefined;
  const works = scorebook.graded
    ? scorebook.meritsOf(child).some(Boolean)
    : grader.verdictsOf(child).includes(PASSED);
  return works
    ? valueOf(measure, { ...observation, revision: { ...revision, viable: true } })
    : undefined;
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
    case "score":
      return meanMerit(observation, resultOf(revision), split);
    case "score-change":
      return meritChange(observation, [...run.tasks.keys()], split);
    case "target-score-change":
      return meritChange(observation, targets, split);
    case "cause-score-change":
      return meritChange(observation, failuresWith(cause, observation), split);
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

/** An agent's mean score on the tasks of a split that it was evaluated on, signed so that higher is better. */
export function meanMerit(
  { run, scorebook }: Observation,
  agent: string,
  split: string | undefined,
): number | undefined {
  const merits = scorebook.meritsOf(agent);
  return average(merits.filter((merit, task) => !Number.isNaN(merit) && inSplit(run, task, split)));
}

/** The mean of the child's merit less the parent's, on those of these tasks that both were evaluated on. */
function meritChange(
  { run, revision, scorebook }: Observation,
  tasks: readonly number[],
  split: string | undefined,
): number | undefined {
  const before = scorebook.meritsOf(revision.parent);
  const after = scorebook.meritsOf(resultOf(revision));
  const changes = Float64Array.from(
    tasks.filter((task) => inSplit(run, task, split)),
    (task) => (sameScore(after[task]!, before[task]!) ? 0 : after[task]! - before[task]!),
  );
  return average(changes.filter((change) => !Number.isNaN(change)));
}

function average(values: Float64Array): number | undefined {
  if (values.length === 0) return undefined;
  return values.reduce((total, value) => total + value, 0) / values.length;
}

function inPoints(part: number, whole: number): number | undefined {
  return whole > 0 ? (100 * part) / whole : undefined;
}
