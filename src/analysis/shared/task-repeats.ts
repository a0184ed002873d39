// An agent's evaluations of each task, and how much those of one task differ.
import { NOT_EVALUATED, type Grader } from "../../engine/grader.js";
import type { Outcomes } from "../../model/run.js";
import { sameScore } from "../../model/scores.js";
import type { Yardstick } from "./yardstick.js";

/** The counts and the summed merits of an agent's full evaluations, by task index. */
export interface TaskTotals {
  evaluations: Uint32Array;
  merits: Float64Array;
}

/** Totals over the pairs of agent and task that were scored more than once. */
export interface Rescorings {
  pairs: number;
  /** Those whose scores were not all the same. */
  disagreed: number;
  /** The sum, over the pairs, of the sample variance of one evaluation. */
  variance: number;
}

/** What some agents' repeated scores show of the noise. */
export interface RepeatSurvey {
  /** The pairs of agent and task that have a full evaluation, and those of them that were rescored. */
  evaluatedPairs: number;
  evaluated: Rescorings;
  /** Those of the evaluated pairs that a minibatch rescored. */
  drawn: Rescorings;
  /** The pairs that minibatches rescored, whether or not they have a full evaluation. */
  anyDrawn: Rescorings;
}

/** One agent's scores on one task. The sums are of their distances from the first, so that a large offset loses no digits. */
interface RepeatedScores {
  first: number;
  count: number;
  inMinibatches: number;
  sum: number;
  sumOfSquares: number;
}

export function taskTotalsOf(grader: Grader, yardstick: Yardstick, agent: string): TaskTotals {
  const { outcomes } = grader.run.agents.get(agent)!;
  const evaluations = new Uint32Array(grader.run.tasks.length);
  const merits = new Float64Array(grader.run.tasks.length);
  for (let row = 0; row < outcomes.task.length; row++) {
    if (!grader.hasFullVerdict(outcomes, row)) continue;
    const task = outcomes.task[row]!;
    evaluations[task]!++;
    merits[task]! += yardstick.meritAt(outcomes, row);
  }
  return { evaluations, merits };
}

export function surveyRepeats(
  grader: Grader,
  yardstick: Yardstick,
  agents: Iterable<string>,
): RepeatSurvey {
  const survey: RepeatSurvey = {
    evaluatedPairs: 0,
    evaluated: noRescorings(),
    drawn: noRescorings(),
    anyDrawn: noRescorings(),
  };
  for (const agent of agents) {
    const { outcomes } = grader.run.agents.get(agent)!;
    for (const scores of scoresByTask(outcomes, grader, yardstick)) addPair(survey, scores);
  }
  return survey;
}

function noRescorings(): Rescorings {
  return { pairs: 0, disagreed: 0, variance: 0 };
}

function scoresByTask(
  outcomes: Outcomes,
  grader: Grader,
  yardstick: Yardstick,
): Iterable<RepeatedScores> {
  const byTask = new Map<number, RepeatedScores>();
  for (let row = 0; row < outcomes.task.length; row++) {
    if (grader.verdictAt(outcomes, row) === NOT_EVALUATED) continue;
    const inMinibatch = !grader.isFullEvaluation(outcomes, row);
    const task = outcomes.task[row]!;
    // Where the two sets of tasks differ, negative keys keep the minibatches' tasks apart.
    const key = inMinibatch && grader.run.sameTasks === false ? -1 - task : task;
    const merit = yardstick.meritAt(outcomes, row);
    const scores = byTask.get(key) ?? noScores(merit);
    byTask.set(key, scores);
    const difference = sameScore(merit, scores.first) ? 0 : merit - scores.first;
    scores.count++;
    scores.inMinibatches += Number(inMinibatch);
    scores.sum += difference;
    scores.sumOfSquares += difference ** 2;
  }
  return byTask.values();
}

function noScores(first: number): RepeatedScores {
  return { first, count: 0, inMinibatches: 0, sum: 0, sumOfSquares: 0 };
}

function addPair(survey: RepeatSurvey, scores: RepeatedScores): void {
  const wasEvaluated = scores.count > scores.inMinibatches;
  const wasDrawn = scores.inMinibatches > 0;
  if (wasEvaluated) survey.evaluatedPairs++;
  if (scores.count < 2) return;
  if (wasEvaluated) addRescoring(survey.evaluated, scores);
  if (wasEvaluated && wasDrawn) addRescoring(survey.drawn, scores);
  if (wasDrawn) addRescoring(survey.anyDrawn, scores);
}

function addRescoring(totals: Rescorings, { count, sum, sumOfSquares }: RepeatedScores): void {
  totals.pairs++;
  totals.disagreed += Number(sumOfSquares > 0);
  totals.variance += (count * sumOfSquares - sum ** 2) / (count * (count - 1));
}
