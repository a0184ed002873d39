// Compares the attempts that had a mode's goal with all the others.
import type { OrReason } from "../../engine/absence.js";
import { groupBy, sumBy } from "../../model/collections.js";
import type { Mode } from "../../model/failure-modes.js";
import type { Warn } from "../../model/problems.js";
import { count, quote } from "../../model/text.js";
import { hypergeometric } from "../../stats/discrete.js";
import { exactTest } from "../../stats/exact-test.js";
import { mean } from "../../stats/libraries.js";
import { riskDifference, type TwoByTwo } from "../../stats/mantel-haenszel.js";
import type { Interpretation } from "../shared/interpretation.js";
import type { Verdict } from "../shared/verdict.js";
import type { ModeAttempt } from "./mode-rates.js";

/** The attempts with a mode's goal, or those without, from parents that were eligible for it. */
export interface Arm {
  attempts: number;
  working: number;
  /** Working children whose rate of the mode is below their parent's. */
  reduced: number;
  /** Working children over attempts. */
  survival: number;
  /** Each working child's rate of the mode minus its parent's, in points, and their mean. */
  changes: number[];
  meanChange?: number;
}

/** The comparison within each parent's attempts, which holds however parents came by the goal. */
export interface SiblingComparison {
  /** Attempts whose parent has some with the goal, and some without. */
  attempts: number;
  /** Mantel–Haenszel, in points. */
  riskDifference: number;
  /** Exact and one-sided, permuting the goal among siblings. */
  p: number;
  /** Holm's, over the same family as the mode's own `pAdjusted`. */
  pAdjusted?: number;
  /** The least that `p` could be with these attempts, whatever their outcomes. */
  smallestP: number;
}

/** Did attempts with the goal of reducing a failure mode reduce it more often than others? */
export interface ModeEstimate {
  mode: string;
  goal: string;
  withGoal: Arm;
  without: Arm;
  /** Fisher's, one-sided, among working children. Descriptive, since it conditions on survival. */
  fisherP?: number;
  /** Mantel–Haenszel, over all attempts, in points. Absent if no stratum has both arms. */
  riskDifference?: number;
  /** Exact and one-sided, permuting the goal within strata. */
  p?: number;
  /** Holm's: over the modes for a pooled result, and over modes and runs for one run's. */
  pAdjusted?: number;
  /** Absent if no parent has attempts both with the goal and without. */
  siblings?: SiblingComparison;
  interpretation?: Interpretation;
  /** Yes needs both `pAdjusted` and that of the siblings to be significant. */
  verdict?: Verdict;
  /** The modes whose eligibility makes the strata. One that is unknown can't. */
  stratifiedBy: string[];
  /** Attempts left out because the mode is unknown for the parent or the child. */
  unknown: number;
}

export type ModeResult = OrReason<ModeEstimate, "mode" | "goal">;

type Arms = Pick<ModeEstimate, "withGoal" | "without">;

export function estimateMode(
  mode: Mode,
  allModes: readonly Mode[],
  attempts: readonly ModeAttempt[],
  warn: Warn,
): ModeResult {
  const names = { mode: mode.mode, goal: mode.goal! };
  const known = attempts.filter((attempt) => isKnownFor(attempt, mode));
  if (known.length === 0) return { ...names, reason: whyUnknown(mode) };
  const eligible = known.filter((attempt) => attempt.eligible.get(mode));
  const arms = armsOf(eligible, mode);
  const reason = whyAnArmIsEmpty(arms, names.goal);
  if (reason) return { ...names, reason };

  const unknown = attempts.length - known.length;
  if (unknown > 0) {
    warn(
      "unmeasured",
      "A failure mode leaves out the attempts that lack the parent's or the child's outcomes or " +
        "transcripts. Restore those to include them.",
      `${count(unknown, "attempt")} for ${quote(mode.mode)}`,
    );
  }
  const bothHaveWorking = arms.withGoal.working > 0 && arms.without.working > 0;
  return {
    ...names,
    ...arms,
    fisherP: bothHaveWorking ? permutationP([tableOf(arms, "working")]) : undefined,
    ...compareWithinStrata(eligible, mode, allModes),
    siblings: compareSiblings(eligible, mode),
    unknown,
  };
}

/** The child's rate is needed only if the parent was eligible and the child works. */
function isKnownFor({ eligible, working, changes }: ModeAttempt, mode: Mode): boolean {
  if (!eligible.has(mode)) return false;
  return !eligible.get(mode) || !working || changes.has(mode);
}

function whyUnknown({ pattern }: Mode): string {
  return pattern === undefined
    ? "No outcome has this mode."
    : "The logs have no transcripts to show it.";
}

function whyAnArmIsEmpty({ withGoal, without }: Arms, goal: string): string | undefined {
  const theGoal = `the goal ${quote(goal)}`;
  if (withGoal.attempts + without.attempts === 0)
    return `No parent could have been given ${theGoal}.`;
  if (withGoal.attempts === 0) return `No attempt had ${theGoal}, though some could have.`;
  if (without.attempts === 0) return `Every attempt that could be given ${theGoal} was given it.`;
  return undefined;
}

function armsOf(attempts: readonly ModeAttempt[], mode: Mode): Arms {
  const withGoal = attempts.filter(({ goal }) => goal === mode.goal);
  const without = attempts.filter(({ goal }) => goal !== mode.goal);
  return { withGoal: armOf(withGoal, mode), without: armOf(without, mode) };
}

function armOf(attempts: readonly ModeAttempt[], mode: Mode): Arm {
  const changes = attempts.flatMap((attempt) => attempt.changes.get(mode) ?? []);
  changes.sort((a, b) => a - b);
  return {
    attempts: attempts.length,
    working: changes.length,
    reduced: changes.filter((change) => change < 0).length,
    survival: changes.length / attempts.length,
    changes,
    meanChange: changes.length > 0 ? mean(changes) : undefined,
  };
}

/** A stratum holds the attempts whose parents were eligible for the same goals. */
function compareWithinStrata(
  attempts: readonly ModeAttempt[],
  mode: Mode,
  allModes: readonly Mode[],
): Pick<ModeEstimate, "riskDifference" | "p" | "stratifiedBy"> {
  const stratifying = allModes.filter((candidate) =>
    attempts.every(({ eligible }) => eligible.has(candidate)),
  );
  const stratifiedBy = stratifying.map((stratifier) => stratifier.mode);
  const strata = groupBy(attempts, ({ eligible }) =>
    stratifying.map((stratifier) => eligible.get(stratifier)).join(),
  );
  const tables = [...strata.values()].map((stratum) => tableOf(armsOf(stratum, mode), "attempts"));
  const difference = riskDifference(tables);
  if (difference === undefined) return { stratifiedBy };
  return { riskDifference: 100 * difference, p: permutationP(tables), stratifiedBy };
}

function compareSiblings(
  attempts: readonly ModeAttempt[],
  mode: Mode,
): SiblingComparison | undefined {
  const byParent = groupBy(attempts, ({ parent }) => parent);
  const mixed = [...byParent.values()]
    .map((siblings) => armsOf(siblings, mode))
    .filter(({ withGoal, without }) => withGoal.attempts > 0 && without.attempts > 0);
  if (mixed.length === 0) return undefined;
  const tables = mixed.map((arms) => tableOf(arms, "attempts"));
  return {
    attempts: sumBy(mixed, ({ withGoal, without }) => withGoal.attempts + without.attempts),
    riskDifference: 100 * riskDifference(tables)!,
    p: permutationP(tables),
    smallestP: permutationP(mixed.map(mostTellingTable)),
  };
}

/** Every attempt with the goal succeeds, and no other does. */
function mostTellingTable({ withGoal, without }: Arms): TwoByTwo {
  return [withGoal.attempts, 0, 0, without.attempts];
}

function tableOf({ withGoal, without }: Arms, among: "attempts" | "working"): TwoByTwo {
  return [
    withGoal.reduced,
    withGoal[among] - withGoal.reduced,
    without.reduced,
    without[among] - without.reduced,
  ];
}

/** The risk difference rises with the first arm's successes, so their exact tail is its permutation p. */
function permutationP(tables: readonly TwoByTwo[]): number {
  const nulls = tables.map(([successes, failures, otherSuccesses, otherFailures]) => {
    const inFirstArm = successes + failures;
    const total = inFirstArm + otherSuccesses + otherFailures;
    return hypergeometric(total, successes + otherSuccesses, inFirstArm);
  });
  const observed = sumBy(tables, ([successes]) => successes);
  return exactTest(nulls, observed).p;
}
