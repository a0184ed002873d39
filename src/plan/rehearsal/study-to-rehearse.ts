// The tasks and scores that a plan takes its study to have.
import type { LoadedRun } from "../../engine/dataset.js";
import type { Measure } from "../../engine/measures.js";
import { PASS_RULES, withDefaults } from "../../model/options.js";
import { isScoreMeasure } from "../../model/score-measures.js";
import { splitAtCommas } from "../../model/text.js";
import {
  simulatePlanned,
  type PlannedAttempt,
  type PlannedStudy,
} from "../../simulate/planned-study.js";
import { inputsOf, type GivenPlan } from "../plan.js";
import { keysUsedAs } from "./attempts-to-rehearse.js";
import { wordsOf, type Mention, type PlanRequest } from "./mentions.js";

const FEWEST_CLASSES = 3;

/** Runs of these attempts, graded by the rules of the plan's first input. */
export function runsToRehearse(
  plan: GivenPlan,
  requests: readonly PlanRequest[],
  mentions: readonly Mention[],
  attempts: PlannedAttempt[],
): LoadedRun[] {
  const [first] = inputsOf(plan).filter(
    (input) => !("holds" in input && input.holds === "streams"),
  );
  const { passAt, lowerIsBetter, minimize, scoring } = withDefaults(first ?? {}, PASS_RULES);
  const minimized = splitAtCommas(minimize);
  const unnamed = plan.scorings === undefined && scoring === undefined ? [undefined] : [];
  const scorings = [...unnamed, ...wordsOf(mentions, "scoring")].map((name) => ({
    name,
    direction: lowerIsBetter || minimized.includes(name ?? "") ? (-1 as const) : (1 as const),
  }));
  const runs = simulatePlanned({
    attempts: requests.some(takesRunsAsTrajectories) ? attempts.map(inOwnRun) : attempts,
    splits: splitsOf(requests, mentions),
    classes: classesOf(requests, mentions),
    scorings,
    passAt,
    graded: passAt !== 1 || requests.some(asksOfScores),
    categoryKeys: keysUsedAs(mentions, "named-category"),
    seed: plan.seed ?? 1,
  });
  return runs.map((run) => ({ run, input: { passAt, lowerIsBetter, minimize, scoring } }));
}

function takesRunsAsTrajectories(request: PlanRequest): boolean {
  return "kind" in request && request.kind === "loops" && request.trajectory === undefined;
}

function inOwnRun(attempt: PlannedAttempt, index: number): PlannedAttempt {
  return { ...attempt, levels: new Map([["run", `simulated-${index + 1}`], ...attempt.levels]) };
}

/** Targets come from the split that the plan draws from, or else from one that it doesn't name. */
function splitsOf(
  requests: readonly PlanRequest[],
  mentions: readonly Mention[],
): PlannedStudy["splits"] {
  const named = wordsOf(mentions, "split");
  if (named.length === 0) return [undefined];
  const draws = requests.filter((request) => "kind" in request && request.kind === "assignment");
  return [...new Set([draws[0]?.split ?? "some-split", ...named])];
}

/** A category for each cause, which is the one that a rule gives it if any does. */
function classesOf(
  requests: readonly PlanRequest[],
  mentions: readonly Mention[],
): PlannedStudy["classes"] {
  const named = wordsOf(mentions, "cause");
  const hasCauses = named.length > 0 || requests.flatMap(measuresOf).some(isOfCause);
  return Array.from({ length: Math.max(FEWEST_CLASSES, named.length) }, (_, index) => {
    const cause = named[index] ?? `some-cause-${index + 1}`;
    const [category = `some-category-${index + 1}`] = wordsOf(mentions, "category", cause);
    return { category, cause: hasCauses ? cause : undefined };
  });
}

function measuresOf(request: PlanRequest): Measure[] {
  if ("measures" in request) return request.measures;
  return "measure" in request && request.measure ? [{ measure: request.measure }] : [];
}

function isOfCause({ measure }: Measure): boolean {
  return measure.startsWith("cause-") || measure === "neutralized";
}

function asksOfScores(request: PlanRequest): boolean {
  return "scoreMargin" in request || measuresOf(request).some(isScoreMeasure);
}
