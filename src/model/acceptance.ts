// What a run's minibatch scores show of the rule by which its children came to be evaluated in full.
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
  if (run.draw === "screened" && evaluatesEveryChild(run)) return "random";
  return run.draw ?? "random";
}

/**
 * Whether children were evaluated in full however they did on their minibatches. That none lacks an
 * evaluation is not enough, since a log may leave out the rejected ones, and a screen may pass ties.
 * So some must have scored above their parents, and some below.
 */
export function evaluatesEveryChild(run: Run): boolean {
  if (run.kind === "counts" || !hasMinibatchScores(run)) return false;
  // A child that falls under one scoring may have been accepted for another.
  if (minibatchScorings(run).size > 1 || hasRejectedChild(run)) return false;
  const proposals = run.revisions.filter(isProposal);
  const totalsByAgent = new Map(
    [...run.agents].map(([id, { outcomes }]) => [id, totalsOf(outcomes, run.labels)]),
  );
  const signs = proposals.map(({ parent, child }) =>
    signOfChange(totalsByAgent.get(parent)!.get(child!), totalsByAgent.get(child!)!.get(child!)),
  );
  return signs.includes(1) && signs.includes(-1);
}

/** Whether a run is read as drawn at random, though its minibatch scores suggest a screen. */
export function mayHideScreen(run: Run): boolean {
  if (run.kind === "counts" || !hasMinibatchScores(run)) return false;
  if (run.draw === undefined) return !evaluatesEveryChild(run);
  return run.draw === "random" && hasRejectedChild(run);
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

/** 1 or −1, where the two totals can be compared and differ. */
function signOfChange(before?: MinibatchTotal, after?: MinibatchTotal): number | undefined {
  if (!before || before.rows !== after?.rows) return undefined;
  return sameScore(before.total, after.total) ? undefined : Math.sign(after.total - before.total);
}
