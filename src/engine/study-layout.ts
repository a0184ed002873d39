// The design that a study's data shows: its tasks, its parents and its factors.
import { distinct, groupBy } from "../model/collections.js";
import { rootsOf } from "../model/lineage.js";
import type { Revision } from "../model/run.js";
import { compareNaturally } from "../model/text.js";
import { factorsOf } from "./filter.js";
import { NOT_EVALUATED, PASSED, type Grader } from "./grader.js";

export interface Tally {
  name: string;
  count: number;
}

export interface FactorLayout {
  factor: string;
  levels: { level: string; attempts: number; viable: number }[];
}

/** A parent that no attempt made. */
export interface ParentLayout {
  parent: string;
  tasks: number;
  failures: number;
  /** Absent if it was never evaluated. */
  score?: number;
  causes: Tally[];
  attempts: number;
  viable: number;
  factors: FactorLayout[];
}

export interface StudyLayout {
  run: string;
  splits: Tally[];
  parents: ParentLayout[];
  factors: FactorLayout[];
}

export function layoutOf(grader: Grader): StudyLayout {
  const { run } = grader;
  const factors = factorsOf([run]);
  const byParent = groupBy(run.revisions, ({ parent }) => parent);
  const startingParents = rootsOf(run.revisions).sort();
  return {
    run: run.name,
    splits: talliesOf(run.tasks.map((task) => task.split)),
    parents: startingParents.map((parent) =>
      parentLayoutOf(parent, byParent.get(parent)!, factors, grader),
    ),
    factors: factorLayoutsOf(run.revisions, factors),
  };
}

function parentLayoutOf(
  parent: string,
  attempts: readonly Revision[],
  factors: readonly string[],
  grader: Grader,
): ParentLayout {
  const verdicts = grader.verdictsOf(parent).filter((verdict) => verdict !== NOT_EVALUATED);
  const tasks = verdicts.length;
  const passes = verdicts.filter((verdict) => verdict === PASSED).length;
  return {
    parent,
    tasks,
    failures: tasks - passes,
    score: tasks > 0 ? passes / tasks : undefined,
    causes: talliesOf([...grader.causesOf(parent).values()]),
    ...countAttempts(attempts),
    factors: factorLayoutsOf(attempts, factors),
  };
}

/** A factor that none of these attempts has is left out. */
function factorLayoutsOf(
  attempts: readonly Revision[],
  factors: readonly string[],
): FactorLayout[] {
  return factors.flatMap((factor) => {
    const byLevel = groupBy(attempts, (attempt) => attempt.factors?.get(factor));
    const levels = distinct(byLevel.keys())
      .sort(compareNaturally)
      .map((level) => ({ level, ...countAttempts(byLevel.get(level)!) }));
    return levels.length > 0 ? { factor, levels } : [];
  });
}

function countAttempts(attempts: readonly Revision[]): { attempts: number; viable: number } {
  return { attempts: attempts.length, viable: attempts.filter(({ viable }) => viable).length };
}

function talliesOf(names: readonly (string | undefined)[]): Tally[] {
  const byName = groupBy(names, (name) => name);
  return distinct(names).map((name) => ({ name, count: byName.get(name)!.length }));
}
