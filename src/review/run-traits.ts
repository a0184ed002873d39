// What a plan's data shows of the causes of known faults, where its results don't show them.
import type { Data } from "../engine/dataset.js";
import type { Subject } from "../engine/subject.js";
import { evaluatesEveryChild, hasMinibatchScores } from "../model/acceptance.js";
import { PASS_RULES, withDefaults } from "../model/options.js";
import type { Run } from "../model/run.js";
import { sameScore } from "../model/scores.js";

/** For each trait, the names of the runs that have it. */
export interface RunTraits {
  isGraded: ReadonlySet<string>;
  hasMinibatches: ReadonlySet<string>;
  /** It is said to be screened, and its log shows that every child was evaluated. */
  lacksStatedScreen: ReadonlySet<string>;
  hasRoundedPasses: ReadonlySet<string>;
}

/** For results whose data is not at hand. */
export const NO_TRAITS: RunTraits = traitsOf([]);

/** Just more than the rounding that a pass allows for, and far less than an audit would notice. */
const BEYOND_ROUNDING = 2e-12;

export function traitsOf(subjects: readonly Subject[]): RunTraits {
  const namesOf = (hasTrait: (subject: Subject) => boolean): Set<string> =>
    new Set(subjects.filter(hasTrait).map(({ run }) => run.name));
  return {
    isGraded: namesOf(({ scorebook }) => scorebook?.graded === true),
    hasMinibatches: namesOf(({ run }) => hasMinibatchScores(run)),
    lacksStatedScreen: namesOf(({ run }) => run.draw === "screened" && evaluatesEveryChild(run)),
    hasRoundedPasses: namesOf(({ run, rules }) =>
      scoresOf(run).some((scores) => scores.some((score) => isRoundedPass(score, rules.passAt))),
    ),
  };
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
