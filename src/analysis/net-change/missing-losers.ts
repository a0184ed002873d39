// Whether a log holds the scores of a loop's winners alone. It is judged whole, whatever the filter.
import { sumBy } from "../../model/collections.js";
import { rootsOf } from "../../model/lineage.js";
import { hasOneScore } from "../../model/one-score.js";
import { listOf } from "../../model/text.js";
import { allBirths, TELLING_CHILDREN, totalChange } from "./child-choice.js";
import { minibatchTotals } from "./minibatch-values.js";
import { tasksIn, type Birth, type Brood } from "./task-changes.js";

/** Edits that do nothing lose half the time or more, so a smaller share can't hide their losers. */
const LEAST_UNSCORED_SHARE = 0.2;

const MOST_RUNS_NAMED = 3;

/** Whether the log itself shows that it lacks attempts. */
export function hasLostHistory({ grader: { run, rules } }: Brood): boolean {
  return Boolean(run.lostAttempts) || (run.attemptsUnknown === true && !rules.allChildren);
}

/** Whether children are listed without scores, and seem to be those that lost. */
export function hasUnscoredLosers(brood: Brood, split: string | undefined): boolean {
  const births = allBirths(brood);
  const unscored = births.filter(({ child }) => !brood.grader.wasEvaluated(child));
  if (unscored.length === 0 || hasMinibatches(brood)) return false;
  // A screen passes good edits more often than bad ones, so even the tasks not shown look better.
  const isScreened = brood.grader.run.draw === "screened";
  if (unscored.some(({ viable, kept }) => (viable || isScreened) && kept === false)) return true;
  // A child that didn't work has no scores either, but then some that did work do worse.
  return (
    births.length >= TELLING_CHILDREN &&
    unscored.length >= LEAST_UNSCORED_SHARE * births.length &&
    scoresOnlyWinners(brood, split) &&
    !isStuck(brood)
  );
}

/** Whether children had to pass a check of which the log has no scores. */
export function hasUnloggedCheck(brood: Brood): boolean {
  const { draw, sameTasks } = brood.grader.run;
  return draw === "screened" && sameTasks !== false && !hasMinibatches(brood);
}

/** Where one score mostly stays as it was, as at its ceiling, the lack of losers is no sign. */
function isStuck(brood: Brood): boolean {
  const { grader } = brood;
  if (!hasOneScore(grader.run)) return false;
  const among = tasksIn(grader, undefined);
  const scored = allBirths(brood).filter(({ child }) => grader.wasEvaluated(child));
  const moved = scored.filter((birth) => totalChange(brood, birth, among, "scores") !== 0);
  return moved.length < TELLING_CHILDREN && 2 * moved.length < scored.length;
}

/** Names the runs that show the sign. It is undefined if none does, or all do. */
export function whereLosersAreUnscored(
  broods: readonly Brood[],
  split: string | undefined,
): string | undefined {
  if (broods.length < 2) return undefined;
  const showing = broods.filter((brood) => hasUnscoredLosers(brood, split));
  if (showing.length === 0 || showing.length === broods.length) return undefined;
  const names = showing.map(({ grader }) => grader.run.name);
  return (
    `In ${names.length} of the ${broods.length} runs (${listOf(names, MOST_RUNS_NAMED)}), the ` +
    "children without scores seem to be those that did worse, which would bias the figure upwards. " +
    "A short run can also look so by chance."
  );
}

/** Whether the runs are chains of winners, as a hill climber's are if it logs no loser at all. */
export function mayOmitLosers(broods: readonly Brood[], split: string | undefined): boolean {
  const isTelling = (some: readonly Brood[]): boolean =>
    some.some((brood) => allBirths(brood).length > 1) &&
    sumBy(some, (brood) => triesIn(allBirths(brood))) >= TELLING_CHILDREN;
  const chains = broods.filter((brood) => isChainOfWinners(brood, split));
  if (chains.some((chain) => isTelling([chain]))) return true;
  // Short chains are telling together, unless they are the lucky few among many runs.
  return chains.length === broods.length && isTelling(chains);
}

/** Whether every attempt in the log has scores and none lost, as in a table of a few chosen agents. */
export function listsNoLoser(brood: Brood): boolean {
  if (logsLosers(brood) || hasMinibatches(brood)) return false;
  const areAllScored = brood.grader.run.revisions.every(
    ({ child, viable }) => viable && child !== undefined && brood.grader.wasEvaluated(child),
  );
  return areAllScored && scoresOnlyWinners(brood, undefined);
}

/**
 * A log that holds a rejected child's score is no log of winners, even if that child only tied. A
 * crash doesn't show that, and nor does a winner that was dropped once it had a better child.
 */
function logsLosers({ grader }: Brood): boolean {
  if (grader.rules.allChildren) return true;
  const { revisions } = grader.run;
  const parents = new Set(revisions.map(({ parent }) => parent));
  return revisions.some(
    ({ kept, child }) =>
      kept === false && child !== undefined && !parents.has(child) && grader.wasEvaluated(child),
  );
}

function isChainOfWinners(brood: Brood, split: string | undefined): boolean {
  if (logsLosers(brood)) return false;
  const births = allBirths(brood);
  const parents = new Set(births.map(({ parent }) => parent));
  if (parents.size < births.length || rootsOf(births).length > 1) return false;
  const areAllScored = births.every(({ child }) => brood.grader.wasEvaluated(child));
  return areAllScored && scoresOnlyWinners(brood, split);
}

/** Steps that are skipped may be those of the losers. */
function triesIn(births: readonly Birth[]): number {
  const span = (births.at(-1)!.step ?? 0) - (births[0]!.step ?? 0) + 1;
  return Math.max(births.length, span);
}

/** The screen then explains why a child has no full evaluation. */
function hasMinibatches(brood: Brood): boolean {
  return allBirths(brood).some((birth) => minibatchTotals(brood, birth));
}

/** Whether no viable child did worse, and some did better: on the split, or on all tasks. */
function scoresOnlyWinners(brood: Brood, split: string | undefined): boolean {
  const { grader } = brood;
  const scored = allBirths(brood).filter(
    ({ viable, child }) => viable && grader.wasEvaluated(child),
  );
  return [...new Set([split, undefined])].some((judgedOn) => {
    const among = tasksIn(grader, judgedOn);
    const changeOf = (birth: Birth): number => totalChange(brood, birth, among, "scores");
    return (
      scored.every((birth) => changeOf(birth) >= 0) && scored.some((birth) => changeOf(birth) > 0)
    );
  });
}
