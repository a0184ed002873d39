// The net change of one run or of several together, over all tasks and on each split.
import type { OrReason } from "../../engine/absence.js";
import { MOST_CHILDREN } from "../../engine/later-scores.js";
import { whyUnlike } from "../../engine/like-scores.js";
import type { Scope } from "../../engine/scope.js";
import { distinct, sumBy } from "../../model/collections.js";
import { hasOneScore } from "../../model/one-score.js";
import { NO_SPLIT } from "../../model/task-grid.js";
import { count, listOf, quote } from "../../model/text.js";
import type { Obstacle } from "../shared/verdict.js";
import { estimateChange, evidenceOf, type NetChangeEstimate } from "./change-estimate.js";
import type { Pending } from "./change-verdict.js";
import { wasShown, type Change, type RunChanges, type RunDesign } from "./child-changes.js";
import type { Basis } from "./fair-comparison.js";
import type { Standards } from "./standing-answer.js";
import { hasUnloggedCheck, whereLosersAreUnscored } from "./missing-losers.js";
import { noiseRemedy } from "./one-score-change.js";

export interface SplitEstimate extends NetChangeEstimate {
  split: string;
  /** Whether the editor saw a task of the split, if the input tells. */
  shown?: boolean;
  /** Present where the plan or its name says that the split is held out, and no task of it was shown. */
  heldOut?: true;
}

export interface NetChangeResult extends NetChangeEstimate {
  bySplit?: SplitEstimate[];
}

export type NetChange = OrReason<NetChangeResult, "revisions">;

/** A result, and those of its estimates that await a verdict, by split. */
export interface Summary {
  result: NetChange;
  pending: Map<string | undefined, Pending>;
}

export interface Question {
  /** With this, everything is over that split's tasks. */
  onlySplit?: string;
  heldOut: readonly string[];
  standards: Standards;
}

/** Runs whose largest scores differ by more than this factor are taken to have different scales. */
const MOST_SCALE_RATIO = 3;

const MIXED_SCALES: Obstacle = {
  because: "The runs' scores are on different scales, so their mean has no unit.",
  remedy: "Analyse each run apart, or put the scores on one scale.",
};

export function summarize(runs: readonly RunChanges[], question: Question, scope: Scope): Summary {
  const unlike = whyUnlike(runs.flatMap(({ design }) => design?.grader ?? []));
  if (unlike !== undefined) return { result: { reason: unlike }, pending: new Map() };
  const viable = runs.flatMap((run) => run.changes).filter((change) => change.viable);
  if (viable.length === 0) return { result: withoutChildren(runs), pending: new Map() };
  const designs = runs.flatMap(({ design, changes }) =>
    design && changes.length > 0 ? design : [],
  );
  if (designs.some(({ grader }) => hasOneScore(grader.run)) && poolingObstacle(designs)) {
    return { result: { reason: MIXED_SCALES.because }, pending: new Map() };
  }
  const onlyCounts = runs.filter((run) => !run.design).map((run) => run.name);
  if (onlyCounts.length > 0) {
    scope.warn(
      "partial-pool",
      `Net change leaves out ${listOf(onlyCounts)}: counts have no scores. Give the logs that they came from.`,
    );
  }

  const overall = pendingOn(question.onlySplit ?? ownSplitOf(runs), runs, question, scope);
  const pending = new Map<string | undefined, Pending>([[undefined, overall]]);
  const bySplit = distinct(viable.map((change) => change.split)).map((split) => {
    const onSplit =
      split === question.onlySplit ? overall : pendingOn(split, runs, question, scope);
    const heldOut = isHeldOut(split, runs, question) || undefined;
    const estimate = { split, shown: wasShown(split, runs), heldOut, ...onSplit.estimate };
    pending.set(split, { ...onSplit, estimate });
    return estimate;
  });
  if (bySplit.length === 0) return { result: overall.estimate, pending };

  const basis = heldOutBasis(overall.estimate, bySplit) ?? overall.estimate.basis;
  const result = { ...overall.estimate, basis, bySplit };
  pending.set(undefined, { ...overall, estimate: result });
  const heldOutRemedy = remedyForThinSplit(result, runs, question);
  for (const awaiting of pending.values()) awaiting.heldOutRemedy = heldOutRemedy;
  return { result, pending };
}

/**
 * An agent's one score is never averaged with its score on another split. The whole is then the
 * score that the loop went by, or the only one that children can be compared on.
 */
function ownSplitOf(runs: readonly RunChanges[]): string | undefined {
  if (!runs.every(({ design }) => design && hasOneScore(design.grader.run))) return undefined;
  const viable = runs.map(({ changes }) => changes.filter((change) => change.viable));
  const splits = distinct(viable.flat().map(({ split }) => split));
  const whole = splits.length === 1 ? splits[0] : NO_SPLIT;
  const isInEveryRun = viable.every(
    (changes) => changes.length === 0 || changes.some(({ split }) => split === whole),
  );
  return isInEveryRun ? whole : undefined;
}

/** Undefined unless splits are held out, and even the widest covers too few of the children. */
function remedyForThinSplit(
  overall: NetChangeResult,
  runs: readonly RunChanges[],
  question: Question,
): string | undefined {
  if (question.onlySplit !== undefined) return undefined;
  const childrenOn = (split: string): number =>
    overall.bySplit?.find((onSplit) => onSplit.split === split)?.revisions ?? 0;
  const [widest] = question.heldOut
    .filter((split) => isHeldOut(split, runs, question))
    .sort((a, b) => childrenOn(b) - childrenOn(a));
  if (widest === undefined || childrenOn(widest) >= MOST_CHILDREN * overall.revisions)
    return undefined;
  return (
    `The split ${quote(widest)} has scores of both parent and child for ${childrenOn(widest)} of ` +
    `the ${overall.revisions} children. To settle it, score every parent and child on it.`
  );
}

function withoutChildren(runs: readonly RunChanges[]): NetChange {
  if (runs.every((run) => !run.design)) {
    return { reason: "Counts hold nothing of the tasks that a parent passed." };
  }
  return { revisions: 0, reason: whyNoChildren(runs) };
}

function whyNoChildren(runs: readonly RunChanges[]): string {
  const attempts = runs.flatMap((run) => run.attempts);
  if (attempts.length === 0) return "There is no attempt to compare.";
  if (attempts.some(({ viable }) => viable)) {
    return runs.every(({ design }) => design && hasOneScore(design.grader.run))
      ? "No working child has both a score and a parent with one."
      : "No working child was evaluated on a task that its parent was.";
  }
  const children = sumBy(attempts, ({ child }) => Number(child !== undefined));
  if (children === 0) return "No attempt made a child.";
  return runs.every(({ design }) => design?.screened ?? true)
    ? `Every proposal was rejected (${count(children, "proposal")}), so no child was evaluated in full.`
    : "No child worked.";
}

function isHeldOut(
  split: string | undefined,
  runs: readonly RunChanges[],
  question: Question,
): boolean {
  return split !== undefined && question.heldOut.includes(split) && !wasShown(split, runs);
}

function pendingOn(
  split: string | undefined,
  runs: readonly RunChanges[],
  question: Question,
  scope: Scope,
): Pending {
  const counts = (change: Change): boolean => change.viable && change.split === split;
  const changes = runs.flatMap((run) => run.changes.filter(counts));
  const designs = runs.filter((run) => run.changes.some(counts)).map((run) => run.design!);
  const unit = designs.some(({ scorebook }) => scorebook.graded) ? "scores" : "points";
  const heldOut = isHeldOut(split, runs, question);
  const { standards } = question;
  const estimate = estimateChange(changes, { designs, split, unit, heldOut, standards }, scope);
  const hasUnknownRule = designs.some(
    ({ parentChoice, repeatable }) => parentChoice === "unknown" && !repeatable,
  );
  return {
    estimate,
    obstacle: unit === "scores" ? poolingObstacle(designs) : undefined,
    mayBeBestParent:
      hasUnknownRule &&
      estimate.scores?.noise?.sd !== 0 &&
      !heldOut &&
      (estimate.scores ?? estimate).above === 0,
    noiseRemedy:
      estimate.oneScore && !estimate.scores!.noise ? noiseRemedy(designs, split) : undefined,
    hasUnloggedCheck: designs.every(hasUnloggedCheck),
    losersReason: whereLosersAreUnscored(designs, split),
    repeatsNeeded: Math.max(
      0,
      ...designs.map((design) => (design.repeatable ? 0 : design.repeatsNeeded)),
    ),
  };
}

/** The first held-out split that nearly every child was scored on answers for all tasks. */
function heldOutBasis(overall: NetChangeEstimate, bySplit: SplitEstimate[]): Basis | undefined {
  const answering = bySplit.find(
    ({ heldOut, revisions, scores }) =>
      heldOut && revisions >= MOST_CHILDREN * overall.revisions && !scores === !overall.scores,
  );
  if (!answering || bySplit.length === 1) return undefined;
  const { test, mean } = evidenceOf(answering);
  const { split, revisions, biases } = answering;
  const { interval, testInterval = interval, p, upperBound } = test;
  const absent = p === undefined ? { p: test.absent!.p! } : undefined;
  return {
    on: "held-out",
    split,
    revisions,
    mean,
    interval: testInterval,
    p,
    upperBound,
    biases,
    absent,
  };
}

function poolingObstacle(designs: readonly RunDesign[]): Obstacle | undefined {
  const kinds = new Set(designs.map(({ grader }) => hasOneScore(grader.run)));
  return kinds.size > 1 || hasMixedScales(designs) ? MIXED_SCALES : undefined;
}

function hasMixedScales(designs: readonly RunDesign[]): boolean {
  if (designs.length < 2) return false;
  const scales = designs.map(scaleOf).filter((scale) => scale > 0);
  return Math.max(...scales) > MOST_SCALE_RATIO * Math.min(...scales);
}

/** The largest score in size. Shares such as 0.2 and 0.9 are both on the scale of 1. */
function scaleOf({ scorebook, births }: RunDesign): number {
  let largest = 0;
  for (const agent of new Set(births.flatMap(({ parent, child }) => [parent, child]))) {
    for (const merit of scorebook.meritsOf(agent))
      largest = Math.max(largest, Math.abs(merit) || 0);
  }
  return largest >= 0.1 && largest <= 1 ? 1 : largest;
}
