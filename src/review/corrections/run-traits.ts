// What a plan's data shows of the causes of known faults, where its results don't show them.
import type { Results } from "../../analysis/results.js";
import type { Data, Dataset } from "../../engine/dataset.js";
import type { Grader } from "../../engine/grader.js";
import { contradictionIn } from "../../engine/same-tasks-check.js";
import { splitsOf } from "../../engine/splits.js";
import { gradersOf, type Subject } from "../../engine/subject.js";
import { drawOf, evaluatesEveryChild, hasMinibatchScores } from "../../model/acceptance.js";
import { PASS_RULES, withDefaults } from "../../model/options.js";
import type { Run } from "../../model/run.js";
import { sameScore } from "../../model/scores.js";

/** For each trait, the names of the runs that have it. */
export interface RunTraits {
  isGraded: ReadonlySet<string>;
  hasMinibatches: ReadonlySet<string>;
  hasHeldOutTasks: ReadonlySet<string>;
  /** Its minibatches were read as being of the evaluated tasks, and its log shows that they aren't. */
  deniesSameTasks: ReadonlySet<string>;
  /** It is said to be screened, and its log shows that every child was evaluated. */
  lacksStatedScreen: ReadonlySet<string>;
  hasRoundedPasses: ReadonlySet<string>;
  /** By run, the scores that the first release counted as graded. */
  notZeroOrOne: ReadonlyMap<string, number>;
}

/** For results whose data is not at hand. */
export const NO_TRAITS: RunTraits = traitsOf([], []);

/** Just more than the rounding that a pass allows for, and far less than an audit would notice. */
const BEYOND_ROUNDING = 2e-12;

export function traitsOf(subjects: readonly Subject[], heldOut: readonly string[]): RunTraits {
  const namesOf = (hasTrait: (subject: Subject) => boolean): Set<string> =>
    new Set(subjects.filter(hasTrait).map(({ run }) => run.name));
  return {
    isGraded: namesOf(({ scorebook }) => scorebook?.graded === true),
    hasMinibatches: namesOf(({ run }) => hasMinibatchScores(run)),
    hasHeldOutTasks: namesOf(
      ({ grader }) =>
        grader !== undefined && splitsOf(grader.run).some((split) => heldOut.includes(split)),
    ),
    deniesSameTasks: namesOf(
      ({ grader }) => grader !== undefined && contradictionIn(grader.run) !== undefined,
    ),
    lacksStatedScreen: namesOf(({ run }) => run.draw === "screened" && evaluatesEveryChild(run)),
    hasRoundedPasses: namesOf(({ run, rules }) =>
      scoresOf(run).some((scores) => scores.some((score) => isRoundedPass(score, rules.passAt))),
    ),
    notZeroOrOne: new Map(
      gradersOf(subjects).map((grader) => [grader.run.name, countNotZeroOrOne(grader)]),
    ),
  };
}

function countNotZeroOrOne(grader: Grader): number {
  let total = 0;
  for (const { outcomes } of grader.run.agents.values()) {
    for (const [row, score] of outcomes.score.entries()) {
      if (!grader.isFullEvaluation(outcomes, row) || grader.errored(outcomes, row)) continue;
      if (score !== 0 && score !== 1 && !Number.isNaN(score)) total++;
    }
  }
  return total;
}

function scoresOf(run: Run): Float64Array[] {
  if (run.kind === "counts") return [];
  return [...run.agents.values()].map(({ outcomes }) => outcomes.score);
}

function isRoundedPass(score: number, passAt: number): boolean {
  return score < passAt && sameScore(score, passAt);
}

/**
 * Changes the data so that a score just short of its threshold fails, as it did in the first release.
 * An episode doesn't say which input it came from, so `thresholds` has those of all. False if there is no such score.
 */
export function failRoundedPasses({ runs, streams }: Data, thresholds: readonly number[]): boolean {
  let changed = false;
  for (const { run, input } of runs) {
    const { passAt } = withDefaults(input, PASS_RULES);
    for (const scores of scoresOf(run)) {
      for (const [row, score] of scores.entries()) {
        if (!isRoundedPass(score, passAt)) continue;
        scores[row] = score - BEYOND_ROUNDING * Math.abs(passAt);
        changed = true;
      }
    }
  }
  for (const episode of streams?.episodes ?? []) {
    if (!thresholds.some((passAt) => isRoundedPass(episode.score, passAt))) continue;
    episode.passed = false;
    changed = true;
  }
  return changed;
}

/**
 * Changes the data so that a pass/fail scoring passes all or none, as it did in the first release
 * under a threshold that doesn't lie between its scores. False if no scoring is such.
 */
export function unfitThresholds(
  { runs }: Data,
  dataset: Dataset,
  scorings: readonly string[],
): boolean {
  let changed = false;
  for (const scoring of scorings) {
    for (const grader of gradersOf(dataset.subjectsUnder(scoring))) {
      const { input } = runs.find(({ run }) => run.name === grader.run.name)!;
      const { passAt } = withDefaults(input, PASS_RULES);
      if (passAt === grader.rules.passAt) continue;
      setScores(grader, passAt > 1 ? 0 : 1);
      changed = true;
    }
  }
  return changed;
}

function setScores(grader: Grader, value: number): void {
  for (const { outcomes } of grader.run.agents.values()) {
    for (const [row, score] of outcomes.score.entries()) {
      if (grader.isFullEvaluation(outcomes, row) && !Number.isNaN(score))
        outcomes.score[row] = value;
    }
  }
}

/**
 * Changes the data so that each revision counts as a draw, as it did in the first release: draws that
 * aren't random are never taken as shared. False if none is shared, or if that would change the test.
 */
export function separateDraws({ runs }: Data, rerun: Results): boolean {
  const isShared = JSON.stringify(rerun).includes('"sharedDraws":');
  const drawn = runs.filter(({ run }) => drawOf(run) !== "none");
  if (!isShared || drawn.some(({ run }) => drawOf(run) !== "random")) return false;
  for (const { run } of drawn) run.draw = "not-random";
  return true;
}
