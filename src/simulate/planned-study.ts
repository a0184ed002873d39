// Outcomes for attempts that a plan describes. No factor has any effect on them.
import { groupBy } from "../model/collections.js";
import { RunBuilder } from "../model/run-builder.js";
import type { FullRun, Revision } from "../model/run.js";
import { randomStream, type Random } from "../stats/random.js";
import { numbered } from "./parts.js";

export interface PlannedAttempt {
  /** Attempts of one unit have one target. Units are numbered from 0. */
  unit: number;
  /** By key: factors, and any of run, parent, goal, viable and kept. */
  levels: ReadonlyMap<string, string>;
}

export interface PlannedStudy {
  attempts: PlannedAttempt[];
  /** Targets come from the first. Undefined stands for tasks that have no split. */
  splits: (string | undefined)[];
  /** Failures take these in turn. */
  classes: { category: string; cause?: string }[];
  /** Undefined stands for outcomes that name no scoring. */
  scorings: { name: string | undefined; direction: 1 | -1 }[];
  passAt: number;
  graded: boolean;
  /** The factors that hold the category of what was shown. */
  categoryKeys: string[];
  seed: number;
}

const NOTE =
  "Simulated to rehearse a plan. No factor has any effect, and no real outcome was read.";

const FIELDS = ["run", "step", "parent", "goal", "viable", "kept"];

const FAILURES_A_CLASS = 4;
const PASSES_A_SPLIT = 12;
const REPAIR_RATE = 0.3;
const BREAK_RATE = 0.15;

export function simulatePlanned(study: PlannedStudy): FullRun[] {
  const runs = groupBy(study.attempts, ({ levels }) => levels.get("run") ?? "simulated");
  return [...runs].map(([name, attempts]) => simulateRun(name, attempts, study));
}

function simulateRun(name: string, attempts: PlannedAttempt[], study: PlannedStudy): FullRun {
  const builder = new RunBuilder();
  const random = randomStream(study.seed, `rehearsal.${name}`);
  const poolSize = poolSizeOf(study);
  const parentPasses = addTasksOf(study, poolSize, builder);
  for (const [index, attempt] of attempts.entries()) {
    const child = numbered("simulated-child", index, attempts.length);
    const revision = { ...revisionOf(attempt, study, poolSize), child, step: index + 1 };
    builder.revisions.push(revision);
    if (!builder.agents.has(revision.parent)) {
      evaluate(revision.parent, parentPasses, study, builder, random);
    }
    if (!revision.viable) continue;
    const passes = parentPasses.map(
      (passed) => random.uniform() < (passed ? 1 - BREAK_RATE : REPAIR_RATE),
    );
    evaluate(child, passes, study, builder, random);
  }
  return builder.build({
    name,
    format: "tables",
    draw: "random",
    simulated: true,
    repeatsOrdered: true,
    parentRule: "random",
    note: NOTE,
  });
}

/** Each unit has a target of its own, and each class as many failures as the others. */
function poolSizeOf({ classes, attempts }: PlannedStudy): number {
  const units = attempts.reduce((most, { unit }) => Math.max(most, unit + 1), 0);
  return Math.max(FAILURES_A_CLASS, Math.ceil(units / classes.length)) * classes.length;
}

/** Adds each split's failures and then its passes, and says of each task whether parents pass it. */
function addTasksOf(
  { splits, classes }: PlannedStudy,
  poolSize: number,
  builder: RunBuilder,
): boolean[] {
  return splits.flatMap((split, splitIndex) => {
    const failures = splitIndex === 0 ? poolSize : FAILURES_A_CLASS * classes.length;
    const size = failures + PASSES_A_SPLIT;
    return Array.from({ length: size }, (_, index) => {
      const task = builder.task(numbered(`task-${splitIndex + 1}`, index, size));
      Object.assign(builder.tasks[task]!, classes[index % classes.length], { split });
      return index >= failures;
    });
  });
}

function revisionOf(
  { unit: target, levels }: PlannedAttempt,
  study: PlannedStudy,
  poolSize: number,
): Revision {
  const { classes, categoryKeys } = study;
  const goal = levels.get("goal");
  const shown = (target + distanceToShown(levels.get("feedback"), study)) % poolSize;
  const factors = new Map([...levels].filter(([key]) => !FIELDS.includes(key)));
  for (const key of categoryKeys) {
    if (!factors.has(key)) factors.set(key, classes[shown % classes.length]!.category);
  }
  const viable = levels.get("viable") !== "false";
  return {
    parent: levels.get("parent") ?? "simulated-parent",
    targets: goal === undefined ? [target] : [],
    shown: goal === undefined && shown !== target ? [shown] : undefined,
    goal,
    viable,
    kept: viable && levels.get("kept") !== "false",
    factors,
  };
}

/** The control arms of `assign` show another failure. */
function distanceToShown(feedback: string | undefined, { classes }: PlannedStudy): number {
  if (feedback === "same-category") return classes.length;
  return feedback === "other-category" ? 1 : 0;
}

function evaluate(
  agent: string,
  passes: readonly boolean[],
  { scorings, passAt, graded }: PlannedStudy,
  builder: RunBuilder,
  random: Random,
): void {
  const { outcomes } = builder.agent(agent);
  for (const { name, direction } of scorings) {
    const scoring = builder.label(name);
    for (const [task, passed] of passes.entries()) {
      const shortfall = graded ? (1 - random.uniform()) * (Math.abs(passAt) || 1) : 1;
      outcomes.push({ task, scoring, score: passed ? passAt : passAt - direction * shortfall });
    }
  }
}
