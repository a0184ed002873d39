// An agent's scores in minibatches, as a second evaluation beside its full one.
import { NOT_EVALUATED, PASSED } from "../../engine/grader.js";
import { groupBy, sumBy } from "../../model/collections.js";
import type { Outcomes } from "../../model/run.js";
import { POINTS, type Baseline, type Birth, type Brood, type Unit } from "./task-changes.js";

/** The rows of an agent's outcomes, by the child whose minibatch they are. */
type RowsByChild = Map<string, number[]>;

/** A parent with many children is asked for many times. */
const ROWS_BY_OUTCOMES = new WeakMap<Outcomes, RowsByChild>();

function outcomesOf({ grader }: Brood, agent: string): Outcomes {
  return grader.run.agents.get(agent)!.outcomes;
}

function minibatchRows(brood: Brood, agent: string): RowsByChild {
  const outcomes = outcomesOf(brood, agent);
  let rowsByChild = ROWS_BY_OUTCOMES.get(outcomes);
  if (!rowsByChild) {
    const { screening = [] } = outcomes;
    const rows = [...screening.keys()].filter((row) => screening[row] !== 0);
    rowsByChild = groupBy(rows, (row) => brood.grader.run.labels[screening[row]!]!);
    ROWS_BY_OUTCOMES.set(outcomes, rowsByChild);
  }
  return rowsByChild;
}

/** The rows of one minibatch that have a score under the chosen scoring. */
function scoredRows(brood: Brood, agent: string, child: string): number[] {
  const outcomes = outcomesOf(brood, agent);
  const rows = minibatchRows(brood, agent).get(child) ?? [];
  return rows.filter((row) => brood.grader.verdictAt(outcomes, row) !== NOT_EVALUATED);
}

/** The child's total on its minibatch and its parent's, or undefined if the log lacks either. */
export function minibatchTotals(
  brood: Brood,
  { parent, child }: Birth,
): { before: number; after: number } | undefined {
  const totalOf = (agent: string): number => {
    const rows = scoredRows(brood, agent, child);
    const outcomes = outcomesOf(brood, agent);
    return rows.length > 0 ? sumBy(rows, (row) => brood.scorebook.meritAt(outcomes, row)) : NaN;
  };
  const totals = { before: totalOf(parent), after: totalOf(child) };
  return Number.isNaN(totals.before + totals.after) ? undefined : totals;
}

export function withoutShown(baseline: Baseline): Baseline {
  return (brood, birth, unit) => {
    const values = baseline(brood, birth, unit).slice();
    for (const task of birth.shown ?? birth.targets) values[task] = NaN;
    return values;
  };
}

/** A baseline of each parent's mean score in the minibatches of its proposals. */
export function parentMinibatches(): Baseline {
  const meansByOutcomes = new Map<Outcomes, Float64Array>();
  return (brood, { parent }, unit) => {
    const outcomes = outcomesOf(brood, parent);
    const means = meansByOutcomes.get(outcomes) ?? minibatchMeans(brood, parent, unit);
    meansByOutcomes.set(outcomes, means);
    return means;
  };
}

/** It leaves out the minibatch that the parent was itself accepted on, which was lucky. */
function minibatchMeans(brood: Brood, parent: string, unit: Unit): Float64Array {
  const { grader, scorebook } = brood;
  const outcomes = outcomesOf(brood, parent);
  const totals = new Float64Array(grader.run.tasks.length);
  const scores = new Uint32Array(totals.length);
  for (const child of minibatchRows(brood, parent).keys()) {
    if (child === parent) continue;
    for (const row of loggedWhateverTheScore(brood, outcomes, scoredRows(brood, parent, child))) {
      const task = outcomes.task[row]!;
      const verdict = grader.verdictAt(outcomes, row);
      totals[task]! += unit === "scores" ? scorebook.meritAt(outcomes, row) : POINTS[verdict]!;
      scores[task]!++;
    }
  }
  return totals.map((total, task) => total / scores[task]!);
}

/**
 * A loop makes no proposal from a minibatch that the parent passes in full, and so logs none. A lone
 * failure is therefore in the log only because it is one.
 */
function loggedWhateverTheScore({ grader }: Brood, outcomes: Outcomes, rows: number[]): number[] {
  const failures = rows.filter((row) => grader.verdictAt(outcomes, row) !== PASSED);
  if (failures.length === 0) return [];
  return failures.length === 1 ? rows.filter((row) => row !== failures[0]) : rows;
}
