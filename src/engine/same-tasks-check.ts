// Whether the scores bear out that a run's minibatches and full evaluations are of the same tasks.
// Noise makes scores differ too, so a difference alone shows nothing.
import { drawOf, evaluatesEveryChild } from "../model/acceptance.js";
import { sumBy } from "../model/collections.js";
import type { ScreeningFacts } from "../model/counts.js";
import type { FullRun, Outcomes } from "../model/run.js";
import { sameScore } from "../model/scores.js";
import { count } from "../model/text.js";
import { hypergeometric, logMoment } from "../stats/discrete.js";
import { mean } from "../stats/libraries.js";
import { NOT_EVALUATED, type Grader } from "./grader.js";
import { repeatabilityOf } from "./minibatch-scores.js";

export interface Contradiction {
  /** What was seen, in a few words. */
  detail: string;
  /** Whether the tasks that share an id may still be the same, since their scores don't deny it. */
  mayOverlap: boolean;
}

/** A run whose tasks were read as the same, and count as separate, holds the reason. */
export interface CheckedRun extends FullRun {
  contradiction?: Contradiction;
}

export interface CheckedFacts extends ScreeningFacts {
  /** Whether it was the log that showed the sets to be separate. */
  contradicted?: boolean;
}

/** One agent's two scores on one task. */
type Pair = [first: number, second: number];

interface Pairs {
  /** Both from minibatches. */
  within: Pair[];
  /** From a minibatch and from the full evaluation, each less the agent's mean in the latter. */
  across: Pair[];
}

/** A false alarm costs a verdict, so the evidence must be strong. */
const LEVEL = 0.001;
/** A hint costs only a comparison of one set with the other, which is ruined if they differ. */
const LEVEL_OF_HINT = 0.1;
const STANDARD_ERRORS = 2.5;
/** Selection alone makes the two kinds of pair differ a little. */
const LEAST_RATIO = 1.5;
/** Two scores of one task correlate more than this, even if each is wrong a quarter of the time. */
const CORRELATION_UNDER_HEAVY_NOISE = 0.2;

/** Noise this heavy is rare, so a difference this common is worth a word even without a test. */
const SUSPECT_SHARE = 0.25;

/** The run as it is to be analysed: a copy with separate sets, if the log denies that they are one. */
export function checkSameTasks(grader: Grader): CheckedRun {
  const { run } = grader;
  const hasMinibatches = drawOf(run) === "screened" || evaluatesEveryChild(run);
  if (!hasMinibatches || !readsAsSameTasks(grader)) return run;
  const contradiction = contradictionOfSameTasks(grader);
  return contradiction ? { ...run, sameTasks: false, contradiction } : run;
}

export function contradictionIn(run: CheckedRun): Contradiction | undefined {
  return run.contradiction;
}

/** Unless the run says, the tasks are the same if each one shown is in the parent's full evaluation. */
export function readsAsSameTasks(grader: Grader): boolean {
  const { sameTasks, revisions } = grader.run;
  if (sameTasks !== undefined) return sameTasks;
  return revisions.every(({ parent, targets, shown = targets }) =>
    shown.every((task) => grader.verdictsOf(parent)[task] !== NOT_EVALUATED),
  );
}

/** Whether the scores hint that the sets are separate, even if too weakly to contradict the run. */
export function hintsAtSeparateTasks(grader: Grader): boolean {
  const { within, across } = pairsOf(grader);
  return differsMore(across, within, LEVEL_OF_HINT);
}

/** What was seen, where scores differ often and the minibatches' own noise doesn't account for it. */
export function suspicionOfSameTasks(grader: Grader): string | undefined {
  const { within, across } = pairsOf(grader);
  if (differingIn(across) <= SUSPECT_SHARE * across.length) return undefined;
  return differingIn(within) === 0 || isFarMore(across, within) ? describe(across) : undefined;
}

function describe(across: readonly Pair[]): string {
  return `${differingIn(across)} of the ${across.length} scored both ways differ`;
}

function contradictionOfSameTasks(grader: Grader): Contradiction | undefined {
  const inScores = contradictionInScores(grader);
  const strangers = tasksOnlyInMinibatches(grader.run);
  const detail =
    strangers > 0 ? `${count(strangers, "task")} shown, and never evaluated in full` : inScores;
  return detail === undefined ? undefined : { detail, mayOverlap: inScores === undefined };
}

function contradictionInScores(grader: Grader): string | undefined {
  if (repeatabilityOf(grader).disagreed === 0) return undefined;
  const { within, across } = pairsOf(grader);
  if (differingIn(across) === 0) return undefined;
  const differsFarMore = isFarMore(across, within) && differsMore(across, within, LEVEL);
  if (!differsFarMore && !isUncorrelated(across)) return undefined;
  return describe(across);
}

function tasksOnlyInMinibatches({ agents }: FullRun): number {
  const shown = new Set<number>();
  const evaluated = new Set<number>();
  for (const { outcomes } of agents.values()) {
    for (const [row, task] of outcomes.task.entries()) {
      (outcomes.screening?.[row] ? shown : evaluated).add(task);
    }
  }
  return [...shown].filter((task) => !evaluated.has(task)).length;
}

function pairsOf(grader: Grader): Pairs {
  const pairs: Pairs = { within: [], across: [] };
  for (const { outcomes } of grader.run.agents.values()) {
    const inMinibatches = scoresByTask(outcomes, grader, true);
    if (inMinibatches.size === 0) continue;
    const inFull = scoresByTask(outcomes, grader, false);
    const centre = inFull.size > 0 ? mean([...inFull.values()].flat()) : 0;
    for (const [task, [first, second]] of inMinibatches) {
      const full = inFull.get(task)?.[0];
      if (second !== undefined) pairs.within.push([first!, second]);
      if (full === undefined) continue;
      // Scores that agree up to rounding must still agree once the mean is taken off.
      const shown = sameScore(first!, full) ? full : first!;
      pairs.across.push([shown - centre, full - centre]);
    }
  }
  return pairs;
}

function scoresByTask(
  outcomes: Outcomes,
  grader: Grader,
  inMinibatches: boolean,
): Map<number, number[]> {
  const scores = new Map<number, number[]>();
  for (const [row, task] of outcomes.task.entries()) {
    if (Boolean(outcomes.screening?.[row]) !== inMinibatches) continue;
    if (grader.errored(outcomes, row) || grader.verdictAt(outcomes, row) === NOT_EVALUATED)
      continue;
    if (!scores.has(task)) scores.set(task, []);
    scores.get(task)!.push(outcomes.score[row]!);
  }
  return scores;
}

function differingIn(pairs: readonly Pair[]): number {
  return pairs.filter(([first, second]) => !sameScore(first, second)).length;
}

function isFarMore(pairs: readonly Pair[], baseline: readonly Pair[]): boolean {
  return differingIn(pairs) * baseline.length > LEAST_RATIO * differingIn(baseline) * pairs.length;
}

/** Fisher's exact test of whether one kind of pair differs more often than the other. */
function differsMore(pairs: readonly Pair[], baseline: readonly Pair[], level: number): boolean {
  const differing = differingIn(pairs);
  const differingInBaseline = differingIn(baseline);
  if (differing * baseline.length <= differingInBaseline * pairs.length) return false;
  const byChance = hypergeometric(
    pairs.length + baseline.length,
    differing + differingInBaseline,
    pairs.length,
  );
  return logMoment(byChance, 0, differing) <= Math.log(level);
}

/** Whether the scores are clearly less alike than even heavy noise would leave them. */
function isUncorrelated(pairs: readonly Pair[]): boolean {
  const products = sumBy(pairs, ([first, second]) => first * second);
  const firstSquares = sumBy(pairs, ([first]) => first ** 2);
  const secondSquares = sumBy(pairs, ([, second]) => second ** 2);
  if (firstSquares === 0 || secondSquares === 0) return false;
  const correlation = products / Math.sqrt(firstSquares * secondSquares);
  return correlation + STANDARD_ERRORS / Math.sqrt(pairs.length) < CORRELATION_UNDER_HEAVY_NOISE;
}
