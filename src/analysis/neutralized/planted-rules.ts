// Checks a plan's rules against the data, and gives each its category.
import { causedFailuresOf, checkCauses } from "../../engine/causes.js";
import { levelsOf } from "../../engine/filter.js";
import { checkSplit } from "../../engine/splits.js";
import { gradersOf, type Subject } from "../../engine/subject.js";
import { distinct } from "../../model/collections.js";
import { InputError } from "../../model/problems.js";
import type { Run } from "../../model/run.js";
import { listOf, quote, suggest } from "../../model/text.js";
import type { NeutralizedRequest } from "./request.js";

/** A planted cause of failure. */
export interface Rule {
  cause: string;
  /** The category that it acts in. That of its failures, if absent. */
  category?: string;
  /** For a rule that causes no failures: the factor that says whether a child removed it. */
  removed?: string;
}

const TRUE_SPELLINGS = /^(true|t|yes|y|1|1\.0)$/i;
const FALSE_SPELLINGS = /^(false|f|no|n|0|0\.0)$/i;

export function resolveRules(
  { rules, split, namedCategory }: NeutralizedRequest,
  subjects: readonly Subject[],
  place: string,
): Rule[] {
  const runs = subjects.map((subject) => subject.run);
  const tasks = gradersOf(subjects).flatMap(({ run }) => run.tasks);
  const categories = distinct(tasks.map((task) => task.category));
  checkSplit(split, subjects, place);
  if (namedCategory) {
    for (const level of levelsOf(namedCategory, runs, place)) {
      checkCategory(level, categories, place);
    }
  }
  return rules.map((rule) => {
    if (rule.removed) checkTrueOrFalse(rule.removed, runs, place);
    else checkCauses([rule.cause], subjects, place);
    const category = rule.category ?? categoryOfFailures(rule.cause, subjects, place);
    checkCategory(category, categories, place);
    return { ...rule, category };
  });
}

export function readsAsTrue(level: string): boolean {
  return TRUE_SPELLINGS.test(level);
}

function checkCategory(category: string, categories: readonly string[], place: string): void {
  if (categories.includes(category)) return;
  throw new InputError(
    place,
    `no task has the category ${quote(category)}.`,
    suggest(category, categories),
  );
}

function checkTrueOrFalse(column: string, runs: readonly Run[], place: string): void {
  const unclear = levelsOf(column, runs, place).find(
    (level) => !TRUE_SPELLINGS.test(level) && !FALSE_SPELLINGS.test(level),
  );
  if (!unclear) return;
  throw new InputError(
    place,
    `${column} is ${quote(unclear)} for an attempt.`,
    "Write true or false.",
  );
}

/** The one category in which the failures with this cause lie. */
function categoryOfFailures(cause: string, subjects: readonly Subject[], place: string): string {
  const failureCategories = gradersOf(subjects).flatMap((grader) =>
    causedFailuresOf(grader)
      .filter(([, failureCause]) => failureCause === cause)
      .map(([task]) => grader.run.tasks[task]!.category),
  );
  const categories = distinct(failureCategories);
  if (categories.length === 1) return categories[0]!;
  const found = categories.length > 0 ? listOf(categories) : "no category";
  throw new InputError(
    place,
    `the failures of ${quote(cause)} lie in ${found}.`,
    "Give the rule its category.",
  );
}
