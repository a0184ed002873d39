// Directedness again, under each of the other choices that could be defended.
import type { OrReason } from "../../engine/absence.js";
import type { ClassifiedRun } from "../../engine/attempts.js";
import { classify } from "../../engine/classify.js";
import type { Context } from "../../engine/context.js";
import type { Requested } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Selector } from "../../engine/filter.js";
import type { Scope } from "../../engine/scope.js";
import { subjectOf, type Subject } from "../../engine/subject.js";
import type { PassRules } from "../../model/options.js";
import type { Warn } from "../../model/problems.js";
import { whyNoneIsEligible } from "../directedness/none-eligible.js";
import { assessScreening } from "../directedness/screening.js";
import { reviewDraws } from "../shared/draw-review.js";
import { FLAWS } from "../shared/flaws.js";
import { whyNotTogether, type Interpretation } from "../shared/interpretation.js";
import { byDraw, sharingIn, tablesOf, type RevisionTable } from "../shared/revision-tables.js";
import { areGraded } from "../shared/target-scores.js";
import type { SensitivityRequest } from "./request.js";
import { combinationsOf, ruleChoicesFor, type RuleChoice } from "./rule-choices.js";
import { specify, type Specification } from "./specification.js";
import { leaveOneOutChoices, viabilityChoice, type SubsetChoice } from "./subset-choices.js";
import { specifyWithoutEachRun } from "./without-runs.js";

export interface Sensitivity {
  interpretation: Interpretation;
  /** Why the p-values are descriptions, where they are. */
  because?: string;
  screened: boolean;
  /** Where some revisions were given one draw. Every test then takes each draw as a unit. */
  sharedDraws?: { draws: number; revisions: number };
  choices: { choice: string; levels: string[]; unavailable?: string }[];
  /** The first is the analysis as given. */
  specifications: Specification[];
}

export interface SensitivityEntry extends Requested {
  kind: "sensitivity";
  result: OrReason<Sensitivity, never>;
}

type ListedChoice = Sensitivity["choices"][number];

/** Warnings are left to the analysis of directedness, or each specification would repeat them. */
const ignoreWarning: Warn = () => {};

export function computeSensitivity(
  request: SensitivityRequest,
  data: Dataset,
  context: Context,
): SensitivityEntry {
  const { id, where, kind, thresholds } = request;
  const result = analyzeSensitivity(data.subjects, data.selector(request), thresholds, context);
  return { id, where, kind, result };
}

function analyzeSensitivity(
  subjects: readonly Subject[],
  selects: Selector,
  thresholds: readonly number[] | undefined,
  { options, progress }: Context,
): OrReason<Sensitivity, never> {
  const runs = classifyUnder({}, subjects, selects);
  const reason = whyNotTogether(runs, ignoreWarning);
  if (reason !== undefined) return { reason };
  const asGiven = eligibleIn(runs);
  if (asGiven.length === 0) return { reason: whyNoneIsEligible(runs) };

  const hasCounts = subjects.some(({ grader }) => !grader);
  const viability = viabilityChoice(asGiven, hasCounts);
  const ruleChoices = ruleChoicesFor(subjects, thresholds);
  const { ofRuns, ofParents } = leaveOneOutChoices(asGiven, hasCounts);
  const scope = { options, warn: ignoreWarning };
  const { flaw, sharedDraws } = reviewDraws(runs, options.alpha);
  const because = flaw ? FLAWS[flaw].because : whyScreenIsInexact(runs, scope);
  const runNames = runs.map(({ name }) => name);
  const setting = { runNames, sharedDraws, graded: areGraded(asGiven), scope };

  // The rules are crossed with each other and with viability.
  const specifications: Specification[] = [];
  const combinations = combinationsOf(ruleChoices);
  for (const [index, { departures, rules }] of combinations.entries()) {
    const eligible = index === 0 ? asGiven : eligibleIn(classifyUnder(rules, subjects, selects));
    progress("Trying other choices", index + 1, combinations.length);
    specifications.push(specify(departures, eligible, setting));
    for (const { level, keeps } of viability.levels) {
      const withViability = [{ choice: viability.choice, level }, ...departures];
      specifications.push(specify(withViability, eligible.filter(keeps), setting));
    }
  }
  // A run or a parent is left out only under the rules as given.
  specifications.push(...specifyWithoutEachRun(ofRuns, asGiven, setting));
  for (const { level, keeps } of ofParents.levels) {
    const departures = [{ choice: ofParents.choice, level }];
    specifications.push(specify(departures, asGiven.filter(keeps), setting));
  }
  return {
    interpretation: because === undefined ? "test" : "descriptive",
    because,
    screened: runs.some(({ draw }) => draw === "screened"),
    sharedDraws: sharingIn(byDraw(asGiven, sharedDraws)),
    choices: [
      listSubsetChoice(viability),
      ...ruleChoices.map(listRuleChoice),
      listSubsetChoice(ofRuns),
      listSubsetChoice(ofParents),
    ],
    specifications,
  };
}

/** Each run, graded with these rules in place of its own. Counts can't be graded again. */
function classifyUnder(
  rules: Partial<PassRules>,
  subjects: readonly Subject[],
  selects: Selector,
): ClassifiedRun[] {
  return subjects.map((subject) => {
    const { run, grader } = subject;
    const regraded = grader ? subjectOf(run, { ...grader.rules, ...rules }) : subject;
    return classify(regraded, selects, ignoreWarning);
  });
}

function eligibleIn(runs: readonly ClassifiedRun[]): RevisionTable[] {
  return runs.flatMap(tablesOf);
}

function whyScreenIsInexact(runs: readonly ClassifiedRun[], scope: Scope): string | undefined {
  const screening = assessScreening(runs, scope)?.screening;
  if (!screening || screening.exact) return undefined;
  return `The test doesn't hold for this log, because ${screening.doubts.join("; ")}.`;
}

function listSubsetChoice({ choice, levels, unavailable }: SubsetChoice): ListedChoice {
  return { choice, levels: levels.map(({ level }) => level), unavailable };
}

/** Only the order of the keys differs from `listSubsetChoice`. It keeps the bytes of stored results. */
function listRuleChoice({ choice, levels, unavailable }: RuleChoice): ListedChoice {
  return { choice, unavailable, levels: levels.map(({ level }) => level) };
}
