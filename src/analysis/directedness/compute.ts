// Was the target repaired more often than the parent's other failures?
import type { OrReason } from "../../engine/absence.js";
import { isEligible, type AttemptRecord, type ClassifiedRun } from "../../engine/attempts.js";
import { checkCauses, type CauseGroups } from "../../engine/causes.js";
import { classify } from "../../engine/classify.js";
import type { Context } from "../../engine/context.js";
import type { Grouped } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import { tally, type Excluded } from "../../engine/eligibility.js";
import {
  perRunAndPooled,
  runWarn,
  type Analysed,
  type QuantityContext,
} from "../../engine/quantity.js";
import type { Scope } from "../../engine/scope.js";
import type { Subject } from "../../engine/subject.js";
import type { Warn } from "../../model/problems.js";
import { quote } from "../../model/text.js";
import { byCause } from "../shared/by-cause.js";
import { interpret, type Interpretation } from "../shared/interpretation.js";
import { overGroups, type QuantityEntry } from "../shared/quantity-groups.js";
import { looksOf, runningEValues } from "./anytime.js";
import { estimateDirectedness, type DirectednessEstimate } from "./estimate.js";
import type { DirectednessRequest } from "./request.js";
import { assessScreening, type Screening } from "./screening.js";

export interface DirectednessResult extends DirectednessEstimate {
  interpretation: Interpretation;
  /** False where steps don't give the order of events, or outcomes change as the run goes on. */
  anytimeValid: boolean;
  /** Where children were screened. The raw rates, their difference and `oddsRatio` are then biased. */
  screening?: Screening;
  /** Over accepted and rejected proposals alike, which screening doesn't bias. */
  allProposals?: { targets: number; repaired: number };
  /** Absent for counts, which hold only the eligible revisions. */
  excluded?: Excluded;
  /** With the analysis set restricted to the target's cause. */
  byCause?: ({ cause: string } & DirectednessEstimate)[];
}

export type Directedness = OrReason<DirectednessResult, "eligible" | "excluded">;

export interface DirectednessAnalysis extends Analysed<Directedness> {
  attempts: AttemptRecord[];
}

export interface DirectednessEntry extends QuantityEntry, DirectednessAnalysis {
  kind: "directedness";
  causes?: CauseGroups;
  groups?: Grouped<Directedness>[];
}

export function computeDirectedness(
  request: DirectednessRequest,
  data: Dataset,
  { place }: Context,
): DirectednessEntry {
  const { id, where, kind, causes } = request;
  checkCauses(Object.values(causes ?? {}).flat(), data.subjects, place);
  const analysis = overGroups(request, data, (subjects, context) =>
    analyzeDirectedness(subjects, context, causes),
  );
  return { id, where, kind, causes, ...analysis };
}

function analyzeDirectedness(
  subjects: readonly Subject[],
  context: QuantityContext,
  causeGroups: CauseGroups | undefined,
): DirectednessAnalysis {
  const runs = subjects.map((subject) =>
    classify(subject, context.selects, runWarn(context, subject.run.name), causeGroups),
  );
  const analysed = perRunAndPooled(runs, context, summarize);
  for (const [index, { result }] of analysed.runs.entries()) {
    if (result.reason === undefined) recordEValues(runs[index]!);
  }
  return { ...analysed, attempts: runs.flatMap((run) => run.attempts) };
}

/** Gives each eligible attempt the e-value that its run had reached with it. */
function recordEValues({ attempts }: ClassifiedRun): void {
  const eligible = attempts.filter(isEligible);
  for (const [index, eValue] of runningEValues(eligible).entries()) {
    eligible[index]!.eValue = eValue;
  }
}

function summarize(runs: readonly ClassifiedRun[], scope: Scope): Directedness {
  const attempts = runs.flatMap((run) => run.attempts);
  const eligible = attempts.filter(isEligible);
  const complete = runs.every((run) => run.complete);
  const excluded = complete ? tally(attempts.map((attempt) => attempt.excluded)) : undefined;
  const reading = interpret(runs, scope.warn);
  if (reading.reason !== undefined) {
    return { eligible: eligible.length, excluded, reason: reading.reason };
  }
  if (eligible.length === 0) return { eligible: 0, excluded, reason: whyNoneIsEligible(attempts) };

  const contributing = runs.filter((run) => run.attempts.some(isEligible));
  const oneRun = contributing.length === 1;
  const anytimeValid = assessAnytime(contributing, scope.warn);
  const screening = assessScreening(runs, scope)?.screening;
  const causeTables = runs.flatMap((run) => run.causeTables);
  return {
    ...estimateDirectedness(looksOf(eligible, oneRun), "directedness", scope),
    interpretation: reading.interpretation,
    anytimeValid,
    screening,
    allProposals: screening?.facts && {
      targets: screening.facts.allTargets,
      repaired: screening.facts.allRepaired,
    },
    excluded,
    byCause: byCause(causeTables, (tables, cause) =>
      estimateDirectedness(looksOf(tables, oneRun), `directedness within ${quote(cause)}`, scope),
    ),
  };
}

function whyNoneIsEligible(attempts: readonly AttemptRecord[]): string {
  const targeted = attempts.filter(
    ({ targets = [], excluded }) => targets.length > 0 && excluded !== "filteredOut",
  );
  if (targeted.length === 0) return "No attempt has a target.";
  if (targeted.every(({ excluded }) => excluded === "controlArm")) {
    return "Every attempt with a target was shown something else, and so is a control.";
  }
  return "No child was shown its target and evaluated on both it and another of its parent's failures.";
}

/** Whether the anytime results hold for these runs. Where they don't, a warning says why. */
function assessAnytime(runs: readonly ClassifiedRun[], warn: Warn): boolean {
  // Several runs are looked at only at the end, so their order doesn't matter.
  const orderKnown = runs.length > 1 || runs[0]!.ordered;
  if (!orderKnown) {
    warn(
      "order-unknown",
      "The steps are missing or put a child before its parent, so the anytime p and the running " +
        "evidence follow an order that may not be the real one. Give each revision its step.",
    );
  }
  const reevaluated = runs.some((run) => run.reevaluated);
  if (reevaluated) {
    warn(
      "reevaluated",
      "Agents gain outcomes as the run goes on, so the anytime results don't protect repeated " +
        "looks. Analyse the run once, when it has ended.",
    );
  }
  return orderKnown && !reevaluated;
}
