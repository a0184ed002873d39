// Cuts runs to one budget, and finds each one's best within it.
import { seedAndBestOf } from "../../engine/seed-and-best.js";
import { InputError } from "../../model/problems.js";
import type { FullRun, Revision } from "../../model/run.js";
import { reaches } from "../../model/scores.js";
import type { SplitRun } from "./aligned-scores.js";
import type { Budget } from "./comparison-result.js";
import type { ComparisonSettings } from "./request.js";

export interface CutRun extends SplitRun {
  /** By the whole run. */
  spent: number;
  /** The attempts within the budget. */
  revisions: Revision[];
  seed: string;
  best: string;
}

const ATTEMPTS = "attempts";

export function budgetOf(runs: readonly SplitRun[], settings: ComparisonSettings): Budget {
  const unit = unitOf(runs, settings.budgetIn);
  const { run } = runs
    .map(({ whole }) => whole)
    .reduce((least, other) =>
      spentBy(other.run, unit) < spentBy(least.run, unit) ? other : least,
    );
  const least = spentBy(run, unit);
  const { budget } = settings;
  if (budget === undefined) return { amount: least, unit, setBy: run.name };
  if (unit === ATTEMPTS && !Number.isInteger(budget)) {
    throw new InputError("--budget", "it counts attempts here.", "Give a whole number.");
  }
  if (reaches(least, budget)) return { amount: budget, unit };
  throw new InputError(
    "--budget",
    `${run.name} ended after ${least} ${unit}.`,
    "Give no more than that, or let that run go on.",
  );
}

function unitOf(runs: readonly SplitRun[], wanted: ComparisonSettings["budgetIn"]): string {
  if (wanted === ATTEMPTS) return ATTEMPTS;
  const unit = runs[0]!.whole.run.costUnit;
  const lacking = runs.find((run) => run.whole.run.costUnit !== unit || !hasCosts(run));
  if (!lacking) return unit ?? "units of cost";
  if (wanted === undefined) return ATTEMPTS;
  throw new InputError(
    lacking.whole.run.name,
    "it doesn't give the cost of the run and of each agent, in the unit of the other runs.",
    "Add the costs, or give --budget-in attempts.",
  );
}

/** Only an agent that could be the best needs a cost. */
function hasCosts({ loop: { run, grader } }: SplitRun): boolean {
  const isPriced = ({ child, viable }: Revision): boolean =>
    child === undefined ||
    !viable ||
    !grader.wasEvaluated(child) ||
    run.agents.get(child)!.spent !== undefined;
  return run.totalSpent !== undefined && run.revisions.every(isPriced);
}

function spentBy(run: FullRun, unit: string): number {
  return unit === ATTEMPTS ? run.revisions.length : run.totalSpent!;
}

export function cutRun(splitRun: SplitRun, budget: Budget): CutRun {
  const { loop } = splitRun;
  const { run } = loop;
  const bestOf = (part: FullRun): { seed: string; best: string } => {
    const found = seedAndBestOf({ ...loop, run: part });
    if ("reason" in found) throw new InputError(run.name, "it can't be compared.", found.reason);
    return found;
  };
  const ofWholeRun = bestOf(run);
  const { seed } = ofWholeRun;
  const revisions = revisionsWithin(run, budget);
  const isWithin =
    ofWholeRun.best === seed || revisions.some(({ child }) => child === ofWholeRun.best);
  const { best } = isWithin ? ofWholeRun : bestOf({ ...run, revisions, seed, best: undefined });
  return { ...splitRun, spent: spentBy(run, budget.unit), revisions, seed, best };
}

/** An attempt without a cost of its own is within the budget until a priced one is beyond it. */
function revisionsWithin({ revisions, agents }: FullRun, { amount, unit }: Budget): Revision[] {
  if (unit === ATTEMPTS) return revisions.slice(0, amount);
  let isWithin = true;
  return revisions.filter(({ child }) => {
    const spent = child === undefined ? undefined : agents.get(child)!.spent;
    if (spent !== undefined) isWithin = reaches(amount, spent);
    return isWithin;
  });
}
