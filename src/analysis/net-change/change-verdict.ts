// Does an average edit help? The verdicts on estimates that are read side by side.
import { holm } from "../../stats/holm.js";
import { cantTell, TURN_CHECK_OFF, type Obstacle, type Verdict } from "../shared/verdict.js";
import { BIASES, HOLD_OUT, scoreAgain } from "./biases.js";
import { evidenceOf, type NetChangeEstimate } from "./change-estimate.js";
import { standingAnswer, type Standards } from "./standing-answer.js";

/** An estimate that awaits its verdict, with what was seen that its numbers don't say. */
export interface Pending {
  estimate: NetChangeEstimate;
  /** Stands in the way of every answer. */
  obstacle?: Obstacle;
  /** No rule for parents is stated, and no child beat its parent, as if the best were always chosen. */
  mayBeBestParent: boolean;
  /** Replaces the advice to hold out a split, where one is held out and covers too few children. */
  heldOutRemedy?: string;
  /** Replaces the reason that losers have no scores, where only some of the runs look so. */
  losersReason?: string;
  /** Present where an agent has one score, whose noise is unknown. */
  noiseRemedy?: string;
  /** Children that failed a check were never scored, and no later scores can stand in for theirs. */
  hasUnloggedCheck?: boolean;
  /** The repeated scores a run that would rule out luck. It is infinite where none would. */
  repeatsNeeded: number;
}

const BEST_PARENT: Obstacle = {
  because:
    "No child beat its parent, and the log doesn't say how parents were chosen. If the best so far " +
    "was, its luck could explain the loss.",
  remedy: 'If the parent was fixed beforehand, give parent_rule "fixed" in the runs table.',
};

const SCORE_PARENTS_AGAIN =
  "To settle it, evaluate each parent anew and compare its children with that score, or make " +
  "evaluations less noisy.";

/** Gives each estimate its verdict. Where several have a p, Holm's adjustment decides. */
export function judgeTogether(family: readonly Pending[], standards: Standards): void {
  judgeOnce(family, standards);
  // A comparison that was chosen for giving a verdict may give none once its p is adjusted.
  const unsettled = family.filter(
    ({ estimate: { basis, verdict } }) =>
      basis && basis.on !== "held-out" && verdict!.answer === "cant-tell",
  );
  if (unsettled.length === 0) return;
  for (const { estimate } of unsettled) estimate.basis = undefined;
  judgeTogether(family, standards);
}

function judgeOnce(family: readonly Pending[], standards: Standards): void {
  const tests = family
    .map(({ estimate }) => evidenceOf(estimate).test)
    .filter(({ p }) => p !== undefined);
  if (tests.length > 1) {
    const adjusted = holm(tests.map(({ p }) => p!));
    for (const [index, test] of tests.entries()) test.pAdjusted = adjusted[index];
  }
  const verdicts = family.map((pending) => verdictOn(pending, standards));
  // One number serves the whole family, so that its advice is given once.
  const repeats = Math.max(
    ...family
      .filter((_, index) => blamesParents(verdicts[index]!))
      .map((pending) => pending.repeatsNeeded),
  );
  for (const [index, pending] of family.entries()) {
    const verdict = verdicts[index]!;
    if (blamesParents(verdict) && pending.estimate.oneScore) {
      verdict.remedy = pending.noiseRemedy ?? SCORE_PARENTS_AGAIN;
    } else if (blamesParents(verdict) && Number.isFinite(repeats)) {
      verdict.remedy = `${verdict.remedy} ${scoreAgain(repeats)}`;
    }
    if (pending.hasUnloggedCheck && blamesCheck(verdict)) verdict.remedy = TURN_CHECK_OFF;
    const { heldOutRemedy, losersReason } = pending;
    if (losersReason && verdict.because === BIASES["losers-unscored"].because) {
      verdict.because = losersReason;
    }
    if (heldOutRemedy && verdict.remedy) {
      verdict.remedy = verdict.remedy.replace(HOLD_OUT, () => heldOutRemedy);
    }
    pending.estimate.verdict = verdict;
    pending.estimate.interpretation = verdict.answer === "cant-tell" ? "descriptive" : "test";
  }
}

function blamesParents({ because }: Verdict): boolean {
  return (
    because === BIASES["lucky-parents"].because || because === BIASES["favoured-parents"].because
  );
}

function blamesCheck({ because }: Verdict): boolean {
  return (
    because === BIASES["screened-on-these-tasks"].because ||
    because === BIASES["losers-unscored"].because
  );
}

function verdictOn(
  { estimate, obstacle, mayBeBestParent }: Pending,
  standards: Standards,
): Verdict {
  if (obstacle) return cantTell(obstacle);
  const evidence = evidenceOf(estimate);
  const verdict = standingAnswer(evidence, standards);
  if (verdict.answer !== "harm" || !mayBeBestParent) return verdict;
  // The best of the parent and its children had that many chances to be lucky.
  const couldBeLuck = evidence.test.p! * (estimate.revisions + 1) > standards.alpha;
  return couldBeLuck ? cantTell(BEST_PARENT) : verdict;
}
