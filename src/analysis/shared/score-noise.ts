// How much working children differ from their parents, and how much of that could be noise.
import { sameScore } from "../../model/scores.js";
import { mean, sampleVariance } from "../../stats/libraries.js";
import type { Archive } from "./archive-scores.js";
import {
  surveyRepeats,
  taskTotalsOf,
  type RepeatSurvey,
  type Rescorings,
  type TaskTotals,
} from "./task-repeats.js";
import type { Yardstick } from "./yardstick.js";

/** Where a figure for the noise comes from. */
export interface NoiseOrigin {
  /** Measured from repeated scores, or else an estimated upper bound from parent–child disagreements. */
  measured: boolean;
  /** Where measured: the pairs of agent and task that were scored again, and those that differed. */
  rescored?: number;
  disagreed?: number;
  /** Set where those were training tasks, which are taken to be as noisy as the evaluated ones. */
  onOtherTasks?: boolean;
  /** The run that supplied it, if another did. */
  from?: string;
}

export interface ChangeNoise extends NoiseOrigin {
  /** The SD of a change from re-evaluation alone, in the unit of the changes. */
  sd: number;
}

/** Working children against their parents. A positive change is one for the better. */
export interface ChildChanges {
  /** One for each child, over the tasks evaluated on both. */
  changes: number[];
  mean: number;
  /** Absent with one child. */
  sd?: number;
  /** The children that did better than their parent, and worse. */
  above: number;
  below: number;
  noise: ChangeNoise;
}

/** One child against its parent, over the tasks evaluated on both. */
interface ScoreChange {
  change: number;
  /** The variance of the change, if every disagreement on a task is noise. */
  varianceBound: number;
  /** The variance of the change, as a multiple of that of one evaluation. */
  varianceFactor: number;
}

/** With fewer rescored tasks than this, a fair amount of noise often shows no disagreement at all. */
const FEWEST_DRAWN = 50;

/** Undefined without a working child that shares a task with its parent. */
export function childChangesOf(
  { grader, working }: Archive,
  yardstick: Yardstick,
): ChildChanges | undefined {
  const compared: ScoreChange[] = [];
  const agents = new Set<string>();
  for (const { parent, child } of working) {
    const before = taskTotalsOf(grader, yardstick, parent);
    const after = taskTotalsOf(grader, yardstick, child!);
    const change = changeBetween(before, after, yardstick.changeUnit);
    if (!change) continue;
    compared.push(change);
    agents.add(parent).add(child!);
  }
  if (compared.length === 0) return undefined;
  const changes = compared.map(({ change }) => change);
  return {
    changes,
    mean: mean(changes),
    sd: changes.length > 1 ? Math.sqrt(sampleVariance(changes)) : undefined,
    above: changes.filter((change) => change > 0).length,
    below: changes.filter((change) => change < 0).length,
    noise: noiseOf(compared, surveyRepeats(grader, yardstick, agents), yardstick.changeUnit),
  };
}

function changeBetween(
  parent: TaskTotals,
  child: TaskTotals,
  unit: number,
): ScoreChange | undefined {
  let tasks = 0;
  let sumOfSizes = 0;
  let sumOfChanges = 0;
  let sumOfSquares = 0;
  let sumOfFactors = 0;
  for (let task = 0; task < parent.evaluations.length; task++) {
    const parentEvaluations = parent.evaluations[task]!;
    const childEvaluations = child.evaluations[task]!;
    if (parentEvaluations === 0 || childEvaluations === 0) continue;
    const before = parent.merits[task]! / parentEvaluations;
    const after = child.merits[task]! / childEvaluations;
    const change = sameScore(before, after) ? 0 : after - before;
    tasks++;
    sumOfSizes += Math.abs(change);
    sumOfChanges += change;
    sumOfSquares += change ** 2;
    sumOfFactors += 1 / parentEvaluations + 1 / childEvaluations;
  }
  if (tasks === 0) return undefined;
  // Gains and losses that cancel but for rounding leave the child level with its parent.
  const isLevel = sameScore(sumOfSizes + sumOfChanges, sumOfSizes);
  return {
    change: isLevel ? 0 : (unit * sumOfChanges) / tasks,
    varianceBound: sumOfSquares / tasks ** 2,
    varianceFactor: sumOfFactors / tasks ** 2,
  };
}

function noiseOf(changes: readonly ScoreChange[], survey: RepeatSurvey, unit: number): ChangeNoise {
  const rescorings = representativeRepeats(survey);
  if (!rescorings) {
    const bound = mean(changes.map((change) => change.varianceBound));
    return { sd: unit * Math.sqrt(bound), measured: false };
  }
  const { pairs, disagreed, variance } = rescorings;
  const factor = mean(changes.map((change) => change.varianceFactor));
  return {
    sd: unit * Math.sqrt((variance / pairs) * factor),
    measured: true,
    rescored: pairs,
    disagreed,
    onOtherTasks: rescorings === survey.anyDrawn ? true : undefined,
  };
}

/**
 * A few repeated tasks may be the unusual ones, so they don't stand for the rest. Those of
 * minibatches do, since they are drawn without regard to their scores.
 */
function representativeRepeats(survey: RepeatSurvey): Rescorings | undefined {
  const { evaluatedPairs, evaluated, drawn, anyDrawn } = survey;
  if (evaluated.pairs >= evaluatedPairs / 2) return evaluated;
  return [drawn, anyDrawn].find(({ pairs }) => pairs >= FEWEST_DRAWN);
}
