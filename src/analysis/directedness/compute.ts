import type { Context } from "../../engine/context.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Grouped } from "../../engine/core-results.js";
import { checkCauses } from "../../engine/measures.js";
import { overGroups, type QuantityEntry } from "../shared/quantity-groups.js";
import type { DirectednessRequest } from "./request.js";
import type { RevisionCounts } from "../../model/counts.js";
import { comparePositions, type Position } from "../../model/run.js";
import { quote } from "../../model/text.js";
import {
  estimateDirectedness,
  runningEValue,
  type DirectednessEstimate,
  type Look,
} from "./estimate.js";
import { tally, type CauseGroups, type Excluded } from "../../engine/eligibility.js";
import {
  perRunAndPooled,
  type Analysed,
  type QuantityContext,
  type OrReason,
  type Scope,
} from "../../engine/quantity.js";
import { assessScreening, type Screening } from "./screening.js";
import type { Subject } from "../../engine/subject.js";
import { byCause, interpret, type Interpretation } from "../../engine/targeted.js";

import { classify, type AttemptRecord, type Part } from "../../engine/attempts.js";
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

export function analyzeDirectedness(
  subjects: readonly Subject[],
  context: QuantityContext,
  causes?: CauseGroups,
): DirectednessAnalysis {
  const parts = subjects.map((subject) =>
    classify(
      subject,
      context.selects,
      context.group ? () => {} : context.log.about(subject.run.name),
      causes,
    ),
  );
  const analysed = perRunAndPooled(parts, context, summarize);
  for (const [index, { attempts }] of parts.entries()) {
    if (analysed.runs[index]?.result.p === undefined) continue;
    const eligible = attempts.filter(isEligible);
    runningEValue(looksOf(eligible, true)).forEach((e, i) => (eligible[i]!.eValue = e));
  }
  return { ...analysed, attempts: parts.flatMap((part) => part.attempts) };
}

function summarize(parts: readonly Part[], scope: Scope): Directedness {
  const attempts = parts.flatMap((part) => part.attempts);
  const eligible = attempts.filter(isEligible);
  const complete = parts.every((part) => part.complete);
  const excluded = complete ? tally(attempts.map((attempt) => attempt.excluded)) : undefined;
  const reading = interpret(parts, scope.warn);
  if (reading.reason !== undefined) return { eligible: eligible.length, excluded, ...reading };
  if (eligible.length === 0) {
    const targeted = attempts.filter(
      ({ targets, excluded }) => targets?.length && excluded !== "filteredOut",
    );
    const reason =
      targeted.length === 0
        ? "No attempt has a target."
        : targeted.every(({ excluded }) => excluded === "controlArm")
          ? "Every attempt with a target was shown something else, and so is a control."
          : "No child was shown its target and evaluated on both it and another of its parent's failures.";
    return { eligible: 0, excluded, reason };
  }

  const contributing = parts.filter((part) => part.attempts.some(isEligible));
  const oneRun = contributing.length === 1;
  const orderKnown = !oneRun || contributing[0]!.ordered;
  if (!orderKnown) {
    scope.warn(
      "order-unknown",
      "The steps are missing or put a child before its parent, so the anytime p and the running " +
        "evidence follow an order that may not be the real one. Give each revision its step.",
    );
  }
  const reevaluated = contributing.some((part) => part.reevaluated);
  if (reevaluated) {
    scope.warn(
      "reevaluated",
      "Agents gain outcomes as the run goes on, so the anytime results don't protect repeated looks. Analyse the run once, when it has ended.",
    );
  }
  const screened = parts.filter((part) => part.draw === "screened");
  const screening =
    screened.length > 0
      ? assessScreening(
          screened.map((part) => part.screening),
          scope.warn,
        )
      : undefined;
  return {
    ...estimateDirectedness(looksOf(eligible, oneRun), "directedness", scope),
    ...reading,
    anytimeValid: orderKnown && !reevaluated,
    screening,
    allProposals: screening?.facts && {
      targets: screening.facts.allTargets,
      repaired: screening.facts.allRepaired,
    },
    excluded,
    ...byCause(
      parts.flatMap((part) => part.causes),
      (rows, cause) =>
        estimateDirectedness(looksOf(rows, oneRun), `directedness within ${quote(cause)}`, scope),
    ),
  };
}

function isEligible(attempt: AttemptRecord): attempt is AttemptRecord & { counts: RevisionCounts } {
  return attempt.counts !== undefined;
}

/**
 * Evidence is looked at only where the order is known: not between rows that have the same step
 * and no id, and over several runs only at the end.
 */
function looksOf(rows: (Position & { counts: RevisionCounts })[], ordered: boolean): Look[] {
  return rows.map((row, i) => {
    const next = rows[i + 1];
    return { counts: row.counts, look: !next || (ordered && comparePositions(row, next) !== 0) };
  });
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
