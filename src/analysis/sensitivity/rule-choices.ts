// The other ways in which these logs' scores could become passes, failures and pools.
import { Grader } from "../../engine/grader.js";
import { surveyOutcomes, type Contents } from "../../engine/outcome-survey.js";
import { gradersOf, type Subject } from "../../engine/subject.js";
import { distinct } from "../../model/collections.js";
import type { PassRules } from "../../model/options.js";
import { isPartial } from "../../model/scores.js";
import { NOT_IN_COUNTS, type Specification } from "./specification.js";

export interface RuleChoice {
  choice: string;
  /** The alternatives to the rule in use. */
  levels: { level: string; rules: Partial<PassRules> }[];
  /** Why the logs can't support any. */
  unavailable?: string;
}

/** At most one level of each choice, and the rules that those set. */
interface Combination {
  departures: Specification["departures"];
  rules: Partial<PassRules>;
}

/** The values of one rule that are worth trying, or why there are none. */
type Candidates<Key extends keyof PassRules> = readonly PassRules[Key][] | { reason: string };

export function ruleChoicesFor(
  subjects: readonly Subject[],
  thresholds: readonly number[] | undefined,
): RuleChoice[] {
  const graders = gradersOf(subjects);
  const contents = graders.map((grader) => surveyOutcomes(grader).contents);
  const choices = [
    choiceOf("errors", "errors", errorCandidates(contents), graders),
    choiceOf("pool", "pool", poolCandidates(graders), graders),
    choiceOf("repeats", "repeats", repeatCandidates(contents, graders), graders),
    choiceOf("pass at", "passAt", thresholdCandidates(contents, graders, thresholds), graders),
  ];
  if (graders.length === subjects.length) return choices;
  return choices.map(({ choice }) => ({ choice, levels: [], unavailable: NOT_IN_COUNTS }));
}

/** Every way to take at most one level of each choice. The first takes none. */
export function combinationsOf(choices: readonly RuleChoice[]): Combination[] {
  const combinations: Combination[] = [{ departures: [], rules: {} }];
  for (const { choice, levels } of choices) {
    const withoutChoice = [...combinations];
    for (const { level, rules } of levels) {
      for (const earlier of withoutChoice) {
        combinations.push({
          departures: [...earlier.departures, { choice, level }],
          rules: { ...earlier.rules, ...rules },
        });
      }
    }
  }
  return combinations;
}

function choiceOf<Key extends keyof PassRules>(
  choice: string,
  key: Key,
  candidates: Candidates<Key>,
  graders: readonly Grader[],
): RuleChoice {
  if ("reason" in candidates) return { choice, levels: [], unavailable: candidates.reason };
  const alternatives = [...new Set(candidates)].filter((value) =>
    graders.some(({ rules }) => rules[key] !== value),
  );
  if (alternatives.length === 0) {
    return { choice, levels: [], unavailable: "There is no other value to try." };
  }
  const levels = alternatives.map((value) => ({ level: String(value), rules: { [key]: value } }));
  return { choice, levels };
}

function errorCandidates(contents: readonly Contents[]): Candidates<"errors"> {
  if (contents.some(({ erroredNamed }) => erroredNamed > 0)) return ["omit", "fail"];
  if (contents.some(({ errored }) => errored > 0)) {
    return { reason: "The logs don't say which tasks errored." };
  }
  return { reason: "No evaluation errored." };
}

/** A rule is worth trying if it changes the size of some parent's pool. */
function poolCandidates(graders: readonly Grader[]): Candidates<"pool"> {
  if (graders.some(({ run }) => run.draw === "screened")) {
    return { reason: "A minibatch is drawn from all tasks." };
  }
  const pools = (["with-empty", "without-empty"] as const).filter((pool) =>
    graders.some((grader) => changesAnyPool(grader, pool)),
  );
  return pools.length > 0 ? pools : { reason: "No parent has an empty patch." };
}

function changesAnyPool(grader: Grader, pool: PassRules["pool"]): boolean {
  const { run, rules } = grader;
  const regrader = new Grader(run, { ...rules, pool });
  const parents = distinct(run.revisions.map(({ parent }) => parent));
  return parents.some((parent) => regrader.poolOf(parent).length !== grader.poolOf(parent).length);
}

function repeatCandidates(
  contents: readonly Contents[],
  graders: readonly Grader[],
): Candidates<"repeats"> {
  if (contents.every(({ repeated }) => repeated === 0)) {
    return { reason: "No task was evaluated twice." };
  }
  const rules: PassRules["repeats"][] = ["majority", "any", "all"];
  if (graders.every(({ run }) => run.repeatsOrdered)) rules.push("first");
  return rules;
}

function thresholdCandidates(
  contents: readonly Contents[],
  graders: readonly Grader[],
  thresholds: readonly number[] | undefined,
): Candidates<"passAt"> {
  if (contents.every(({ graded }) => graded === 0)) return { reason: "Every score is 0 or 1." };
  return thresholds ?? gradedQuartiles(graders);
}

/** The quartiles of the scores that are neither 0 nor full marks. */
function gradedQuartiles(graders: readonly Grader[]): number[] {
  const scores: number[] = [];
  for (const grader of graders) {
    for (const { outcomes } of grader.run.agents.values()) {
      for (const [row, score] of outcomes.score.entries()) {
        const counts = grader.isFullEvaluation(outcomes, row) && !Number.isNaN(score);
        if (counts && isPartial(score, grader.rules.passAt)) scores.push(score);
      }
    }
  }
  scores.sort((a, b) => a - b);
  return [0.25, 0.5, 0.75].map((share) => scores[Math.floor(share * scores.length)]!);
}
