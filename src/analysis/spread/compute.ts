// Did the repair reach other failures of the target's category?
import type { OrReason } from "../../engine/absence.js";
import { checkCauses, type CauseGroups } from "../../engine/causes.js";
import type { Context } from "../../engine/context.js";
import type { Grouped } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import { perRunAndPooled, type Analysed, type QuantityContext } from "../../engine/quantity.js";
import type { Scope } from "../../engine/scope.js";
import type { Subject } from "../../engine/subject.js";
import { listOf, quote } from "../../model/text.js";
import { byCause } from "../shared/by-cause.js";
import { interpret, type Interpretation } from "../shared/interpretation.js";
import { overGroups, type QuantityEntry } from "../shared/quantity-groups.js";
import type { SpreadRequest } from "./request.js";
import { estimateSpread, type SpreadEstimate } from "./spread-estimate.js";
import { runUnitsOf, type RunUnits } from "./spread-units.js";

export interface SpreadResult extends SpreadEstimate {
  interpretation: Interpretation;
  /** With the analysis set restricted to the target's cause. */
  byCause?: ({ cause: string } & SpreadEstimate)[];
}

export type Spread = OrReason<SpreadResult, "eligible">;

export interface SpreadAnalysis extends Analysed<Spread> {
  /** Each revision's repair rate in its target's category minus that outside. */
  differences: { run: string; child: string; difference: number }[];
}

export interface SpreadEntry extends QuantityEntry, SpreadAnalysis {
  kind: "spread";
  causes?: CauseGroups;
  groups?: Grouped<Spread>[];
}

export function computeSpread(
  request: SpreadRequest,
  data: Dataset,
  { place }: Context,
): SpreadEntry {
  const { id, where, kind, causes } = request;
  checkCauses(Object.values(causes ?? {}).flat(), data.subjects, place);
  const analysis = overGroups(request, data, (subjects, context) =>
    analyzeSpread(subjects, context, causes),
  );
  return { id, where, kind, causes, ...analysis };
}

function analyzeSpread(
  subjects: readonly Subject[],
  context: QuantityContext,
  causeGroups: CauseGroups | undefined,
): SpreadAnalysis {
  const runs = subjects.map((subject) => runUnitsOf(subject, context.selects, causeGroups));
  const withRates = context.groupWarn !== undefined;
  const unscreened = runs.filter((run) => run.draw !== "screened");
  return {
    ...perRunAndPooled(runs, context, (included, scope) => summarize(included, scope, withRates)),
    differences: unscreened.flatMap(({ name, units }) =>
      units.map(({ child, observed }) => ({ run: name, child, difference: observed })),
    ),
  };
}

function summarize(runs: readonly RunUnits[], scope: Scope, withRates: boolean): Spread {
  if (runs.every((run) => !run.hasOutcomes)) return { reason: "Counts hold no categories." };
  const units = runs.flatMap((run) => run.units);
  const reading = interpret(runs, scope.warn);
  if (reading.reason !== undefined) return { eligible: units.length, reason: reading.reason };
  if (runs.every((run) => !run.hasCategories)) {
    return { eligible: 0, reason: "The tasks have no categories." };
  }
  if (runs.some((run) => run.draw === "screened")) {
    return {
      reason: "Screening keeps only children that repaired a target, so targets can't be redrawn.",
    };
  }
  if (units.length === 0) {
    const reason =
      "No eligible revision has one target, with other failures in and outside its category.";
    return { eligible: 0, reason };
  }

  const onlyCounts = runs.filter((run) => !run.hasOutcomes && run.draw).map((run) => run.name);
  if (onlyCounts.length > 0) {
    scope.warn(
      "partial-pool",
      `Spread leaves out ${listOf(onlyCounts)}: counts have no categories.`,
    );
  }
  const causeUnits = runs.flatMap((run) => run.causeUnits);
  return {
    ...estimateSpread(units, "spread", scope, withRates),
    interpretation: reading.interpretation,
    byCause: byCause(causeUnits, (unitsOfCause, cause) =>
      estimateSpread(unitsOfCause, `spread within ${quote(cause)}`, scope, withRates),
    ),
  };
}
