// How often did a child neutralize a planted cause, by the kind of evidence that its editor had?
import type { Context } from "../../engine/context.js";
import type { Grouped, Requested } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import { levelOf } from "../../engine/filter.js";
import { gradedMeasureFor, valueOf, type Measure } from "../../engine/measures.js";
import { observationsOf, type Observation } from "../../engine/observations.js";
import { distinct } from "../../model/collections.js";
import type { Warn } from "../../model/problems.js";
import { count, quote } from "../../model/text.js";
import { clopperPearson } from "../../stats/clopper-pearson.js";
import type { Interval } from "../../stats/conventions.js";
import { readsAsTrue, resolveRules, type Rule } from "./planted-rules.js";
import type { NeutralizedRequest } from "./request.js";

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

/** One for each rule and each place of the evidence. */
export type Shares = Share[];

export interface NeutralizedEntry extends Requested {
  kind: "neutralized";
  split?: string;
  rules: Rule[];
  /** Where scores are graded, the measure of a cell or a contrast that keeps them whole. */
  gradedMeasure?: Measure["measure"];
  groups: Grouped<Shares>[];
}

/** What became of a rule in one child. */
type Fate = "neutralized" | "remains" | "unknown" | "parent lacks it";

export function computeNeutralized(
  request: NeutralizedRequest,
  data: Dataset,
  { place }: Context,
): NeutralizedEntry {
  const { id, kind, where, split } = request;
  const rules = resolveRules(request, data.subjects, place);
  const slices = data.slices(request);
  const groups = slices.map(({ slice, subjects, selects, scope }) => {
    const observations = observationsOf(subjects, selects, place);
    const viable = observations.filter(({ revision }) => revision.viable);
    const result = rules.flatMap((rule) => sharesOf(rule, viable, request, scope.warn));
    return { ...slice, result };
  });
  const selected = slices.flatMap(({ subjects, selects }) =>
    observationsOf(subjects, selects, place),
  );
  const gradedMeasure = gradedMeasureFor({ measure: "neutralized" }, selected);
  return { id, kind, where, split, rules, gradedMeasure, groups };
}

/** One share for each kind of evidence that any child had. */
function sharesOf(
  rule: Rule,
  observations: readonly Observation[],
  { id, split, namedCategory }: NeutralizedRequest,
  warn: Warn,
): Share[] {
  const children = observations.map((observation) => ({
    fate: fateOf(rule, observation, split),
    evidence: evidenceOf(rule, observation, namedCategory),
  }));
  const unknown = children.filter(({ fate }) => fate === "unknown").length;
  if (unknown > 0) {
    warn(
      "unmeasured",
      "Children are left out for want of outcomes on a rule's failures, or of a value in its column. " +
        "Fill them in, or filter them out.",
      `${id} leaves out ${count(unknown, "child", "children")} for ${quote(rule.cause)}`,
    );
  }

  const shares: Share[] = [];
  for (const evidence of ["inside", "outside", "none"] as const) {
    const withEvidence = children.filter((child) => child.evidence === evidence);
    const neutralized = withEvidence.filter(({ fate }) => fate === "neutralized").length;
    const total = neutralized + withEvidence.filter(({ fate }) => fate === "remains").length;
    if (total === 0) continue;
    shares.push({
      cause: rule.cause,
      evidence,
      children: total,
      neutralized,
      share: neutralized / total,
      interval: clopperPearson(neutralized, total),
    });
  }
  return shares;
}

function fateOf(rule: Rule, observation: Observation, split: string | undefined): Fate {
  if (rule.removed !== undefined) return fateInColumn(rule.removed, observation);
  const parentCauses = observation.grader.causesOf(observation.revision.parent).values();
  if (![...parentCauses].includes(rule.cause)) return "parent lacks it";
  const value = valueOf({ measure: "neutralized", cause: rule.cause, split }, observation);
  if (value === undefined) return "unknown";
  return value > 0 ? "neutralized" : "remains";
}

/** A parent has the rule if the column is filled in for any of its attempts. */
function fateInColumn(column: string, observation: Observation): Fate {
  const level = levelOf(observation, column);
  if (level !== undefined) return readsAsTrue(level) ? "neutralized" : "remains";
  const { run, revision } = observation;
  const parentHasRule = run.revisions.some(
    (sibling) => sibling.parent === revision.parent && sibling.factors?.has(column),
  );
  return parentHasRule ? "unknown" : "parent lacks it";
}

function evidenceOf(
  rule: Rule,
  observation: Observation,
  namedCategory: string | undefined,
): Share["evidence"] {
  const { run, revision } = observation;
  const shownCategories = (revision.shown ?? revision.targets).map(
    (task) => run.tasks[task]!.category,
  );
  const named = namedCategory === undefined ? undefined : levelOf(observation, namedCategory);
  const categories = distinct([...shownCategories, named]);
  if (categories.length === 0) return "none";
  return categories.includes(rule.category!) ? "inside" : "outside";
}
