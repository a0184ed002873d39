import type { Context } from "../../engine/context.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Grouped, Requested } from "../../engine/core-results.js";
import { observationsOf } from "../../engine/measures.js";
import type { NeutralizedRequest } from "./request.js";
import { distinct, groupBy } from "../../model/collections.js";
import { InputError } from "../../model/problems.js";
import { count, listOf, quote, suggest } from "../../model/text.js";
import { clopperPearson } from "../../stats/clopper-pearson.js";
import type { Interval } from "../../stats/conventions.js";
import { levelOf, levelsOf } from "../../engine/filter.js";
import type { Scope } from "../../engine/quantity.js";
import type { Subject } from "../../engine/subject.js";
import { checkCauses, valueOf, type Observation } from "../../engine/measures.js";
import { checkSplit } from "../../engine/comparison.js";

/** A planted cause of failure. */
export interface Rule {
  cause: string;
  /** The category that it acts in. That of its failures, if absent. */
  category?: string;
  /** For a rule that causes no failures: the factor that says whether a child removed it. */
  removed?: string;
}

export interface Share {
  cause: string;
  /** Whether the evidence lay in the rule's category. `none` where it had no category. */
  evidence: "inside" | "outside" | "none";
  /** Viable children of a parent that has the rule. */
  children: number;
  neutralized: number;
  share: number;
  /** Clopper–Pearson. */
  interval: Interval;
}

const TRUTH = /^(true|t|yes|y|1|1\.0)$/i;
const FALSEHOOD = /^(false|f|no|n|0|0\.0)$/i;

/** Checks the rules against the data, and gives each its category. */
export function resolveRules(
  request: NeutralizedRequest,
  subjects: readonly Subject[],
  place: string,
): Rule[] {
  const runs = subjects.map((subject) => subject.run);
  const graders = subjects.flatMap(({ grader }) => grader ?? []);
  const categories = distinct(graders.flatMap(({ run }) => run.tasks.map((task) => task.category)));
  const checkCategory = (category: string): void => {
    if (categories.includes(category)) return;
    throw new InputError(
      place,
      `no task has the category ${quote(category)}.`,
      suggest(category, categories),
    );
  };
  checkSplit(request.split, subjects, place);
  if (request.namedCategory) levelsOf(request.namedCategory, runs, place).forEach(checkCategory);

  return request.rules.map((rule) => {
    const unclear =
      rule.removed &&
      levelsOf(rule.removed, runs, place).find((v) => !TRUTH.test(v) && !FALSEHOOD.test(v));
    if (unclear)
      throw new InputError(
        place,
        `${rule.removed} is ${quote(unclear)} for an attempt.`,
        "Write true or false.",
      );
    if (!rule.removed) checkCauses([rule.cause], subjects, place);
    const own = graders.flatMap((grader) =>
      distinct(grader.run.revisions.map(({ parent }) => parent))
        .flatMap((parent) => [...grader.causesOf(parent)])
        .flatMap(([task, cause]) =>
          cause === rule.cause ? [grader.run.tasks[task]!.category] : [],
        ),
    );
    const found = rule.category === undefined ? distinct(own) : [rule.category];
    if (found.length !== 1) {
      const problem = `the failures of ${quote(rule.cause)} lie in ${found.length > 0 ? listOf(found) : "no category"}.`;
      throw new InputError(place, problem, "Give the rule its category.");
    }
    checkCategory(found[0]!);
    return { ...rule, category: found[0] };
  });
}

/** `request.rules` must have been resolved. */
export function neutralizedShares(
  request: NeutralizedRequest,
  observations: readonly Observation[],
  scope: Scope,
): Share[] {
  const viable = observations.filter(({ revision }) => revision.viable);
  return request.rules.flatMap((rule) => {
    const verdicts = viable.map((o) => ({
      verdict: neutralized(rule, request, o),
      side: sideOf(rule, request, o),
    }));
    const unknown = verdicts.filter(({ verdict }) => verdict === "unknown").length;
    if (unknown > 0) {
      scope.warn(
        "unmeasured",
        `${request.id} leaves out ${count(unknown, "child", "children")} for ${quote(rule.cause)}, for ` +
          "want of outcomes on its failures or of a value in its column. Fill them in, or filter them out.",
      );
    }
    const sides = groupBy(
      verdicts.filter(({ verdict }) => typeof verdict === "boolean"),
      ({ side }) => side,
    );
    return (["inside", "outside", "none"] as const).flatMap((evidence) => {
      const own = sides.get(evidence);
      if (!own) return [];
      const children = own.length;
      const done = own.filter(({ verdict }) => verdict).length;
      const interval = clopperPearson(done, children);
      return [
        {
          cause: rule.cause,
          evidence,
          children,
          neutralized: done,
          share: done / children,
          interval,
        },
      ];
    });
  });
}

function neutralized(
  rule: Rule,
  { split }: NeutralizedRequest,
  observation: Observation,
): boolean | "unknown" | "no such rule" {
  const { run, revision, grader } = observation;
  if (rule.removed !== undefined) {
    const level = levelOf(rule.removed, run, revision);
    if (level !== undefined) return TRUTH.test(level);
    const stated = run.revisions.some(
      (r) => r.parent === revision.parent && r.factors?.has(rule.removed!),
    );
    return stated ? "unknown" : "no such rule";
  }
  if (![...grader.causesOf(revision.parent).values()].includes(rule.cause)) return "no such rule";
  const value = valueOf({ measure: "neutralized", cause: rule.cause, split }, observation);
  return value === undefined ? "unknown" : value > 0;
}

function sideOf(
  rule: Rule,
  { namedCategory }: NeutralizedRequest,
  { run, revision }: Observation,
): Share["evidence"] {
  const categories = distinct([
    ...(revision.shown ?? revision.targets).map((task) => run.tasks[task]!.category),
    namedCategory && levelOf(namedCategory, run, revision),
  ]);
  if (categories.length === 0) return "none";
  return categories.includes(rule.category!) ? "inside" : "outside";
}

export interface NeutralizedEntry extends Requested {
  kind: "neutralized";
  split?: string;
  rules: Rule[];
  groups: Grouped<Share[]>[];
}

export function computeNeutralized(
  request: NeutralizedRequest,
  data: Dataset,
  { place }: Context,
): NeutralizedEntry {
  const { id, kind, where, split } = request;
  const rules = resolveRules(request, data.subjects, place);
  const groups = data.slices(request).map(({ slice, subjects, selects, scope }) => {
    const observations = observationsOf(subjects, selects, place);
    return { ...slice, result: neutralizedShares({ ...request, rules }, observations, scope) };
  });
  return { id, kind, where, split, rules, groups };
}
