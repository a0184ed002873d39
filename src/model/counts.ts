/** One eligible revision's 2×2 table: all that the directedness test needs. */
export interface RevisionCounts {
  /** Targets in the analysis set. */
  targets: number;
  targetsRepaired: number;
  /** The other failures in the analysis set, each counted with its weight. */
  others: number;
  othersRepaired: number;
  /** The weight with which a single target was drawn; 1 if absent. */
  targetWeight?: number;
  /** Where children were screened: the parent's passes evaluated on the child, shown ones included. */
  passes?: number;
  passesShown?: number;
  passesBroken?: number;
  /** Where scores may be noisy: the same counts, by the parent's scores in its other minibatches. */
  byMinibatches?: UnshownCounts;
}

/** The part of a revision's table that rests on the parent's scores on the tasks not shown. */
export interface UnshownCounts {
  others: number;
  othersRepaired: number;
  passes?: number;
  passesBroken?: number;
}

/** What a run with minibatches shows beyond its eligible revisions. */
export interface ScreeningFacts {
  /** Whether the tasks shown are among those of the full evaluation. */
  sameTasks: boolean;
  /** Scores that are neither 0 nor full marks. */
  graded: number;
  /** Pairs of agent and task that were scored more than once, and those whose scores differ. */
  rescored: number;
  disagreed: number;
  /** Proposals that repaired more of the shown tasks than they broke, and were still not evaluated. */
  rejectedBetter: number;
  /** The targets of all proposals that made a child, accepted or not, and those that were repaired. */
  allTargets: number;
  allRepaired: number;
}

/** The columns of the `counts` table that repeat a screened run's facts on each of its rows. */
export const SCREENING_COUNTS = {
  graded: "graded",
  rescored: "rescored",
  disagreed: "disagreed",
  rejectedBetter: "rejected_better",
  allTargets: "all_targets",
  allRepaired: "all_repaired",
} as const;

/** The columns of the `counts` table that hold a revision's `byMinibatches`. */
export const MINIBATCH_COUNTS = {
  others: "minibatch_others",
  othersRepaired: "minibatch_others_repaired",
  passes: "minibatch_passes",
  passesBroken: "minibatch_passes_broken",
} as const;

/** Were one score in twenty wrong, this many would nearly always show it. */
const FEWEST_RESCORED = 30;

/** How many tasks must have been scored twice. A longer run is upset by less noise, and needs more. */
export function rescoredNeeded({ allRepaired }: ScreeningFacts): number {
  return Math.max(FEWEST_RESCORED, allRepaired);
}

export function showsRepeatable(facts: ScreeningFacts): boolean {
  return facts.disagreed === 0 && facts.rescored >= rescoredNeeded(facts);
}

/** A revision's table by the parent's other minibatches, where it has one. */
export function tableByMinibatches(counts: RevisionCounts): RevisionCounts | undefined {
  const { targets, targetsRepaired, passesShown, byMinibatches } = counts;
  return byMinibatches && { targets, targetsRepaired, passesShown, ...byMinibatches };
}

/** What makes a table impossible, or undefined if it is sound. */
export function countsProblem(counts: RevisionCounts): string | undefined {
  const { targets, targetsRepaired, others, othersRepaired, targetWeight = 1 } = counts;
  const cells = [targets, targetsRepaired, others, othersRepaired, targetWeight];
  if (!cells.every((cell) => Number.isFinite(cell) && cell >= 0)) {
    return "every count must be a number, 0 or more";
  }
  if (!Number.isInteger(targets) || !Number.isInteger(targetsRepaired)) {
    return "targets are counted in whole numbers";
  }
  if (targets === 0 || others === 0) {
    return "an eligible revision has at least one target and one other failure";
  }
  if (targetsRepaired > targets) return "more targets are repaired than there are";
  if (othersRepaired > others) return "more other failures are repaired than there are";
  if (targetWeight === 0) return "a target can't have been drawn with weight 0";
  const weighted = targetWeight !== 1 || ![others, othersRepaired].every(Number.isInteger);
  if (targets > 1 && weighted) return "weights are defined only for a single target";
  return passesProblem(counts, weighted);
}

function passesProblem(counts: RevisionCounts, weighted: boolean): string | undefined {
  const { passes, passesShown, passesBroken } = counts;
  if ((passes ?? passesShown ?? passesBroken) === undefined) return undefined;
  if (passes === undefined || passesShown === undefined || passesBroken === undefined) {
    return "passes, passes_shown and passes_broken go together";
  }
  if (weighted) return "a screened revision has no weights";
  if (Math.max(passesShown, passesBroken) > passes) {
    return "more passes are shown or broken than there are";
  }
  // If more passes broke than were left unshown, the excess must have been among those shown.
  const fewestShownBreaks = Math.max(0, passesShown + passesBroken - passes);
  return counts.targetsRepaired > fewestShownBreaks
    ? undefined
    : "a screened child repairs more of the tasks shown than it breaks";
}
