// The agent that a run began with, and the one that it ended with as its best.
import { rootsOf } from "../model/lineage.js";
import { hasOneScore } from "../model/one-score.js";
import { sameScore } from "../model/scores.js";
import { listOf, quote } from "../model/text.js";
import type { FullRun } from "../model/run.js";
import type { Scorebook } from "./scorebook.js";
import type { Subject } from "./subject.js";

/** An agent counts as fully evaluated if it has this share of the seed's tasks, since a few may error. */
export const NEARLY_ALL = 0.8;

export interface SeedAndBest {
  seed: string;
  /** The seed itself, if no child beat it. */
  best: string;
  /** Whether the log names the best. If not, it has the highest score of the fully evaluated. */
  named: boolean;
}

/**
 * Give the run without its held-out splits, as the loop saw it. The attempts are taken from
 * `subject.run` and not from its grader, so that a caller can cut them to a budget.
 */
export function seedAndBestOf(subject: Subject): SeedAndBest | { reason: string } {
  const { run, scorebook } = subject;
  if (run.kind === "counts" || !scorebook) return { reason: "Counts hold no scores." };
  const seeds = run.seed === undefined ? rootsOf(run.revisions) : [run.seed];
  const [seed] = seeds;
  if (seed === undefined) return { reason: "The run has no attempt." };
  if (seeds.length > 1) {
    return {
      reason:
        `The run has several starting agents (${listOf(seeds.map(quote), 3)}), and so no one seed. ` +
        "Give each its own run, or name the seed in the runs table's column seed_agent.",
    };
  }
  if (run.best !== undefined) return { seed, best: run.best, named: true };
  return { seed, best: highestScorer(subject, run, scorebook, seed), named: false };
}

/** The other agents that have as good a claim to be the best, where the log names none. */
export function tiedWithBest(subject: Subject, { seed, best, named }: SeedAndBest): string[] {
  const { run, scorebook } = subject;
  if (named || run.kind === "counts" || !scorebook) return [];
  const bestMerit = ownMerit(subject, best);
  return fullyEvaluated(run, scorebook, seed).filter(
    (child) => child !== best && sameScore(ownMerit(subject, child), bestMerit),
  );
}

/** The tasks that an agent has a score on. */
export function scoredTasks(scorebook: Scorebook, agent: string): number[] {
  const merits = scorebook.meritsOf(agent);
  return [...merits.keys()].filter((task) => !Number.isNaN(merits[task]));
}

export function hasNearlyAll(merits: Float64Array, tasks: readonly number[]): boolean {
  const scored = tasks.reduce((total, task) => total + Number(!Number.isNaN(merits[task])), 0);
  return scored > 0 && scored >= NEARLY_ALL * tasks.length;
}

/** The working children that were scored on nearly all of the seed's tasks, in order of birth. */
function fullyEvaluated(run: FullRun, scorebook: Scorebook, seed: string): string[] {
  const tasks = scoredTasks(scorebook, seed);
  const children = run.revisions.flatMap(({ child, viable }) =>
    child !== undefined && viable ? [child] : [],
  );
  // One score is a full evaluation, even where the seed has none.
  if (hasOneScore(run)) return children.filter((child) => scoredTasks(scorebook, child).length > 0);
  return children.filter((child) => hasNearlyAll(scorebook.meritsOf(child), tasks));
}

/** Of agents that tie, the earliest is the best. */
function highestScorer(subject: Subject, run: FullRun, scorebook: Scorebook, seed: string): string {
  let best = seed;
  let bestMerit = ownMerit(subject, seed);
  for (const child of fullyEvaluated(run, scorebook, seed)) {
    const merit = ownMerit(subject, child);
    if (merit <= bestMerit || (bestMerit > -Infinity && sameScore(merit, bestMerit))) continue;
    best = child;
    bestMerit = merit;
  }
  return best;
}

/** An agent's mean over its own tasks. Where a system counts what it submitted, an error is no pass. */
export function ownMerit({ scorebook, grader }: Subject, agent: string): number {
  const merits = scorebook!.meritsOf(agent).filter((merit) => !Number.isNaN(merit));
  if (merits.length === 0) return -Infinity;
  const mean = merits.reduce((total, merit) => total + merit, 0) / merits.length;
  const { outcomes, submitted } = grader!.run.agents.get(agent)!;
  if (!submitted || scorebook!.graded || grader!.direction === -1) return mean;
  const scored = outcomes.score.filter((_, row) => grader!.hasFullVerdict(outcomes, row));
  return mean * Math.min(1, scored.length / submitted);
}
