// How much working children differ from their parents, and how much of that could be noise.
import { NOT_EVALUATED, PASSED, type Grader } from "../../engine/grader.js";
import { mean, sampleVariance } from "../../stats/libraries.js";
import type { Archive } from "./archive-scores.js";

/** The SD of a score change from re-evaluation alone, in points. */
export interface Noise {
  points: number;
  /** Measured from repeated evaluations, or else an upper bound from parent–child disagreements. */
  measured: boolean;
  /** The run that supplied it, if another did. */
  from?: string;
}

export interface ScoreChanges {
  /** Each working child minus its parent, over the tasks evaluated on both, in points. */
  changes: number[];
  meanPoints: number;
  /** Absent with one child. */
  sdPoints?: number;
  noise: Noise;
}

/** An agent's evaluations, and the passes among them, by task index. */
interface Repeats {
  evaluations: Uint32Array;
  passes: Uint32Array;
}

/** One child against its parent, over the tasks evaluated on both. */
interface ScoreChange {
  points: number;
  /** The variance of the change, if every disagreement on a task is noise. */
  varianceBound: number;
  /** The variance of the change, as a multiple of that of one evaluation. */
  varianceFactor: number;
}

/** Counts over pairs of agent and task. */
interface RepeatTotals {
  evaluated: number;
  repeated: number;
  /** The sum, over the repeated pairs, of the sample variance of one evaluation. */
  variance: number;
}

/** Undefined without a working child that shares a task with its parent. */
export function scoreChangesOf({ grader, working }: Archive): ScoreChanges | undefined {
  const changes: ScoreChange[] = [];
  const totals: RepeatTotals = { evaluated: 0, repeated: 0, variance: 0 };
  const countedAgents = new Set<string>();
  const countOnce = (agent: string, repeats: Repeats): void => {
    if (!countedAgents.has(agent)) addRepeats(totals, repeats);
    countedAgents.add(agent);
  };
  for (const { parent, child } of working) {
    const parentRepeats = repeatsOf(grader, parent);
    const childRepeats = repeatsOf(grader, child!);
    const change = changeBetween(parentRepeats, childRepeats);
    if (!change) continue;
    changes.push(change);
    countOnce(parent, parentRepeats);
    countOnce(child!, childRepeats);
  }
  if (changes.length === 0) return undefined;
  const points = changes.map((change) => change.points);
  return {
    changes: points,
    meanPoints: mean(points),
    sdPoints: points.length > 1 ? Math.sqrt(sampleVariance(points)) : undefined,
    noise: noiseOf(changes, totals),
  };
}

function repeatsOf(grader: Grader, agent: string): Repeats {
  const { outcomes } = grader.run.agents.get(agent)!;
  const evaluations = new Uint32Array(grader.run.tasks.length);
  const passes = new Uint32Array(grader.run.tasks.length);
  for (let row = 0; row < outcomes.task.length; row++) {
    if (!grader.isFullEvaluation(outcomes, row)) continue;
    const task = outcomes.task[row]!;
    const verdict = grader.verdictAt(outcomes, row);
    if (verdict !== NOT_EVALUATED) evaluations[task]!++;
    if (verdict === PASSED) passes[task]!++;
  }
  return { evaluations, passes };
}

function changeBetween(parent: Repeats, child: Repeats): ScoreChange | undefined {
  let tasks = 0;
  let sumOfChanges = 0;
  let sumOfSquares = 0;
  let sumOfFactors = 0;
  for (let task = 0; task < parent.evaluations.length; task++) {
    const parentEvaluations = parent.evaluations[task]!;
    const childEvaluations = child.evaluations[task]!;
    if (parentEvaluations === 0 || childEvaluations === 0) continue;
    const change =
      child.passes[task]! / childEvaluations - parent.passes[task]! / parentEvaluations;
    tasks++;
    sumOfChanges += change;
    sumOfSquares += change ** 2;
    sumOfFactors += 1 / parentEvaluations + 1 / childEvaluations;
  }
  if (tasks === 0) return undefined;
  return {
    points: (100 * sumOfChanges) / tasks,
    varianceBound: sumOfSquares / tasks ** 2,
    varianceFactor: sumOfFactors / tasks ** 2,
  };
}

function addRepeats(totals: RepeatTotals, repeats: Repeats): void {
  for (let task = 0; task < repeats.evaluations.length; task++) {
    const evaluations = repeats.evaluations[task]!;
    if (evaluations > 0) totals.evaluated++;
    if (evaluations < 2) continue;
    const passes = repeats.passes[task]!;
    totals.repeated++;
    totals.variance += (passes * (evaluations - passes)) / (evaluations * (evaluations - 1));
  }
}

function noiseOf(changes: readonly ScoreChange[], totals: RepeatTotals): Noise {
  // A few repeated tasks may be the unusual ones, so they don't stand for the rest.
  const measured = totals.repeated >= totals.evaluated / 2;
  const variance = measured
    ? (totals.variance / totals.repeated) * mean(changes.map((change) => change.varianceFactor))
    : mean(changes.map((change) => change.varianceBound));
  return { points: 100 * Math.sqrt(variance), measured };
}
