// What a run's minibatch scores show of the rule by which its children came to be evaluated in full.
import { hasOneScore } from "./one-score.js";
import type { Draw, FullRun, Outcomes, Revision, Run } from "./run.js";
import { sameScore } from "./scores.js";

/** An agent's scores on one minibatch, repeats included. */
interface MinibatchTotal {
  rows: number;
  total: number;
}

/** By the child that each minibatch belongs to. */
type Totals = Map<string, MinibatchTotal>;

export function hasMinibatchScores(run: Run): boolean {
  if (run.kind === "counts") return false;
  return [...run.agents.values()].some(({ outcomes }) => outcomes.screening);
}

/** The draw to analyse a run by. A loop that evaluated every child has no screen, whatever it says. */
export function drawOf(run: Run): Draw {
  if (hasOneScore(run)) return "none";
  if (run.draw === "screened" && evaluatesEveryChild(run)) return "random";
  return run.draw ?? "random";
}

/** The draw of a loop that wants higher scores, and whose log is known to hold every proposal. */
export function drawOfCompleteLog(run: FullRun): Draw {
  const letsAllThrough = !hasRejectedChild(run) && signsOfChange(run).some((sign) => sign <= 0);
  return letsAllThrough ? "random" : "screened";
}

/**
 * Whether a run has minibatch scores, and evaluated its children in full however they did on them.
 * Unless the run says so, it is not enough that none lacks an evaluation: a log may leave out the
 * rejected ones, and a screen may pass ties. Some must have scored above their parents, and some below.
 */
export function evaluatesEveryChild(run: Run): boolean {
  if (run.kind === "counts" || !hasMinibatchScores(run) || hasRejectedChild(run)) return false;
  if (run.draw === "random") return true;
  // A child that falls under one scoring may have been accepted for another.
  if (minibatchScorings(run).size > 1) return false;
  const signs = signsOfChange(run);
  return signs.includes(1) && signs.includes(-1);
}

/** Whether a run is read as drawn at random, though its minibatch scores suggest a screen. */
export function mayHideScreen(run: Run): boolean {
  const isReadAsRandom = (run.draw ?? "random") === "random";
  return isReadAsRandom && hasMinibatchScores(run) && !evaluatesEveryChild(run);
}

/** Whether a child that came of some tasks shown has no full evaluation. */
function hasRejectedChild({ revisions, agents }: FullRun): boolean {
  return revisions
    .filter(isProposal)
    .some(({ child }) => !hasFullScore(agents.get(child!)!.outcomes));
}

/** Whether an attempt was shown tasks and made a child. A merge is shown none. */
function isProposal({ child, targets, shown = targets }: Revision): boolean {
  return child !== undefined && shown.length > 0;
}

function hasFullScore({ score, screening }: Outcomes): boolean {
  return score.some((value, row) => !screening?.[row] && !Number.isNaN(value));
}

function minibatchScorings({ agents }: FullRun): Set<number> {
  const scorings = new Set<number>();
  for (const { outcomes } of agents.values()) {
    for (const [row, child] of outcomes.screening?.entries() ?? []) {
      if (child) scorings.add(outcomes.scoring?.[row] ?? 0);
    }
  }
  return scorings;
}

function totalsOf({ score, screening }: Outcomes, labels: readonly string[]): Totals {
  const totals: Totals = new Map();
  for (const [row, label] of screening?.entries() ?? []) {
    if (!label) continue;
    const { rows, total } = totals.get(labels[label]!) ?? { rows: 0, total: 0 };
    totals.set(labels[label]!, { rows: rows + 1, total: total + score[row]! });
  }
  return totals;
}

/** For each proposal, 1, 0 or −1 as the child's minibatch total is above, at or below its parent's. */
function signsOfChange({ agents, revisions, labels }: FullRun): number[] {
  const totalsByAgent = new Map(
    [...agents].map(([id, { outcomes }]) => [id, totalsOf(outcomes, labels)]),
  );
  return revisions.filter(isProposal).flatMap(({ parent, child }) => {
    const before = totalsByAgent.get(parent)!.get(child!);
    const after = totalsByAgent.get(child!)!.get(child!);
    if (!before || before.rows !== after?.rows) return [];
    return sameScore(before.total, after.total) ? 0 : Math.sign(after.total - before.total);
  });
}
