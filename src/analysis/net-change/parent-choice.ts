// Whether a run's parents were chosen for their scores, and whether those scores could be luck.
import type { Grader } from "../../engine/grader.js";
import { repeatabilityOf } from "../../engine/minibatch-scores.js";
import type { Revision } from "../../model/run.js";

/** `unknown` is a run that states no rule, and in which only seeds were parents. */
export type ParentChoice = "blind" | "unknown" | "gentle" | "by-score";

const BLIND_RULES = ["fixed", "latest", "random", "uniform"];

/** DGM's rule gives every agent a chance, and less of one with each child that it has. */
const GENTLE_RULES = ["score_child_prop"];

/** Noise that made every change would disagree this often, and hide once in 3,000 logs. */
const TELLING_DISAGREEMENTS = 8;

export function parentChoiceOf(grader: Grader): ParentChoice {
  const { parentRule, revisions, draw } = grader.run;
  const evaluated = revisions.filter(
    ({ child, viable }) => viable && child !== undefined && grader.wasEvaluated(child),
  );
  // The first child's parent had no rival.
  if (evaluated.length < 2 || parentRule === "fixed") return "blind";
  // Under any rule, a parent that must first be kept was chosen for its score.
  if (evaluated.some(({ kept }) => kept === false)) return "by-score";
  if (parentRule !== undefined) return choiceUnder(parentRule);
  return draw === "screened" ? "by-score" : choiceShownBy(evaluated, revisions, grader);
}

function choiceUnder(parentRule: string): ParentChoice {
  if (BLIND_RULES.includes(parentRule)) return "blind";
  return GENTLE_RULES.includes(parentRule) ? "gentle" : "by-score";
}

/** In a chain, every child that works becomes the next parent, so nothing was chosen. */
function choiceShownBy(
  working: readonly Revision[],
  revisions: readonly Revision[],
  grader: Grader,
): ParentChoice {
  const children = new Set(working.map(({ child }) => child));
  if (!working.some(({ parent }) => children.has(parent))) return "unknown";
  const rivals = revisions.filter(({ child }) => child !== undefined && grader.wasEvaluated(child));
  const isChain = new Set(rivals.map(({ parent }) => parent)).size === rivals.length;
  return isChain ? "blind" : "by-score";
}

/**
 * Whether no score changed when it was taken again, in enough tries to rule out noise as the cause
 * of the children's changes. `changedShare` is the share of tasks on which a child differs.
 */
export function isRepeatable(grader: Grader, changedShare: number): boolean {
  if (!hasRepeats(grader)) return false;
  const { rescored, disagreed } = repeatabilityOf(grader);
  return disagreed === 0 && rescored * changedShare >= TELLING_DISAGREEMENTS;
}

/** The repeated scores that `isRepeatable` needs. It is infinite where no number of them would do. */
export function repeatsNeeded(grader: Grader, changedShare: number): number {
  const { agents, tasks, scoresAveraged } = grader.run;
  if (scoresAveraged) return Infinity;
  const needed = Math.ceil(TELLING_DISAGREEMENTS / changedShare);
  const evaluated = [...agents.keys()].filter((agent) => grader.wasEvaluated(agent));
  const isPossible = needed <= evaluated.length * tasks.length;
  return isPossible && !(hasRepeats(grader) && repeatabilityOf(grader).disagreed > 0)
    ? needed
    : Infinity;
}

function hasRepeats({ run }: Grader): boolean {
  return [...run.agents.values()].some(({ outcomes }) => outcomes.repeat ?? outcomes.screening);
}
