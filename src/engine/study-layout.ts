// The design that a study's data shows: its tasks, its parents and its factors.
import { distinct, groupBy } from "../model/collections.js";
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

function tallies(names: (string | undefined)[]): Tally[] {
  const groups = groupBy(names, (name) => name);
  return distinct(names).map((name) => ({ name, count: groups.get(name)!.length }));
}

export function layoutOf(grader: Grader): StudyLayout {
  const { run } = grader;
  const names = factorsOf([run]);
  const tallyOf = (own: Revision[]): { attempts: number; viable: number } => ({
    attempts: own.length,
    viable: own.filter(({ viable }) => viable).length,
  });
  const factorsIn = (revisions: Revision[]): FactorLayout[] =>
    names.flatMap((factor) => {
      const groups = groupBy(revisions, ({ factors }) => factors?.get(factor));
      const levels = distinct(groups.keys())
        .sort(compareNaturally)
        .map((level) => ({ level, ...tallyOf(groups.get(level)!) }));
      return levels.length > 0 ? { factor, levels } : [];
    });
  const made = new Set(run.revisions.map(({ child }) => child));
  const byParent = groupBy(
    run.revisions.filter(({ parent }) => !made.has(parent)),
    ({ parent }) => parent,
  );
  const parents = distinct(byParent.keys()).map((parent) => {
    const verdicts = grader.verdictsOf(parent).filter((verdict) => verdict !== NOT_EVALUATED);
    const tasks = verdicts.length;
    const passes = verdicts.filter((verdict) => verdict === PASSED).length;
    return {
      parent,
      tasks,
      failures: tasks - passes,
      score: tasks > 0 ? passes / tasks : undefined,
      causes: tallies([...grader.causesOf(parent).values()]),
      ...tallyOf(byParent.get(parent)!),
      factors: factorsIn(byParent.get(parent)!),
    };
  });
  return {
    run: run.name,
    splits: tallies(run.tasks.map((task) => task.split)),
    parents,
    factors: factorsIn(run.revisions),
  };
}
