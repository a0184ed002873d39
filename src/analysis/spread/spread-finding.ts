// Everything that one run, one group or the pool shows of spread, short of its verdict.
import type { OrReason } from "../../engine/absence.js";
import type { Scope } from "../../engine/scope.js";
import type { Revision } from "../../model/run.js";
import { listOf, quote } from "../../model/text.js";
import { isSignificant } from "../../stats/power.js";
import { whyNoneIsEligible } from "../directedness/none-eligible.js";
import { byCause } from "../shared/by-cause.js";
import { reviewDraws } from "../shared/draw-review.js";
import { FLAWS, type Flaw } from "../shared/flaws.js";
import { whyNotTogether, type Interpretation } from "../shared/interpretation.js";
import { byDraw, sharingIn } from "../shared/revision-tables.js";
import type { TabledRun } from "../shared/tabled-run.js";
import { adjustSideBySide, type Evidence, type Finding } from "../shared/target-verdict.js";
import { areGraded } from "../shared/target-scores.js";
import type { Obstacle, Verdict } from "../shared/verdict.js";
import {
  meanRatesOf,
  testSpread,
  type SpreadEstimate,
  type SpreadTest,
} from "./spread-estimate.js";
import { REPAIRS, SCORE_CHANGES, spreadUnitsOf, type SpreadUnit } from "./spread-units.js";

export interface SpreadResult extends SpreadEstimate {
  /** Absent only from results that release 0.1.0 stored. */
  verdict?: Verdict;
  interpretation: Interpretation;
  /** What is wrong with how the targets were drawn or evaluated. */
  flaw?: Flaw;
  /** Where some revisions were given one draw. The test then takes each draw as a unit. */
  sharedDraws?: { draws: number; revisions: number };
  /** With the analysis set restricted to the target's cause. */
  byCause?: ({ cause: string } & SpreadEstimate)[];
}

export type Spread = OrReason<SpreadResult, "eligible">;

export interface SpreadRun extends TabledRun {
  units: SpreadUnit[];
}

/** What every estimate of one finding is made with. */
interface Setting {
  sharedDraws: ReadonlyMap<Revision, number>;
  graded: boolean;
  withRates: boolean;
  scope: Scope;
}

export const NO_CATEGORIES = "The tasks have no categories.";

const NO_CONTRAST: Obstacle = {
  because:
    "Too few children did better in one category than in another for any outcome to have been significant.",
  remedy: "More revisions would settle it.",
};

export function findSpread(
  runs: readonly SpreadRun[],
  withRates: boolean,
  scope: Scope,
): Finding<Spread> {
  const absent = absenceOf(runs, scope);
  if (absent) return { result: absent };
  warnOfCounts(runs, scope);

  const units = runs.flatMap((run) => run.units);
  const { flaw, sharedDraws } = reviewDraws(
    runs.filter((run) => run.complete),
    scope.options.alpha,
  );
  const setting = { sharedDraws, graded: areGraded(units), withRates, scope };
  const result: SpreadResult = {
    ...estimateSpread(units, "spread", setting),
    interpretation: flaw ? "descriptive" : "test",
    flaw,
    sharedDraws: sharingIn(byDraw(units, sharedDraws)),
    byCause: byCauseOf(runs, setting),
  };
  return { result, evidence: evidenceOf(result, scope.options.alpha) };
}

function absenceOf(
  runs: readonly SpreadRun[],
  { warn }: Scope,
): { eligible?: number; reason: string } | undefined {
  if (runs.every((run) => !run.complete)) return { reason: "Counts hold no categories." };
  const eligible = runs.flatMap((run) => run.units).length;
  const reason = whyNotTogether(runs, warn);
  if (reason !== undefined) return { eligible, reason };
  if (runs.every((run) => !run.hasCategories)) {
    return { eligible, reason: NO_CATEGORIES };
  }
  if (runs.some((run) => run.draw === "screened" && !run.origins)) {
    return {
      reason: "Children were screened on their targets, so the targets can't be redrawn.",
    };
  }
  if (eligible > 0) return undefined;
  const tables = runs.flatMap((run) => run.tables);
  if (tables.length === 0) return { eligible, reason: whyNoneIsEligible(runs) };
  if (tables.every(({ counts }) => counts.targets > 1)) {
    return { eligible, reason: "Spread needs one target a revision, and these have several." };
  }
  return {
    eligible,
    reason: "No testable revision has one target, with other failures in and outside its category.",
  };
}

function warnOfCounts(runs: readonly SpreadRun[], { warn }: Scope): void {
  const onlyCounts = runs.filter((run) => !run.complete && run.draw).map((run) => run.name);
  if (onlyCounts.length === 0) return;
  warn(
    "partial-pool",
    `Spread leaves out ${listOf(onlyCounts)}: counts have no categories. Give the logs that they came from.`,
  );
}

function estimateSpread(
  units: readonly SpreadUnit[],
  label: string,
  { sharedDraws, graded, withRates, scope }: Setting,
): SpreadEstimate {
  const draws = byDraw(units, sharedDraws);
  const estimate: SpreadEstimate = {
    eligible: units.length,
    ...testSpread(draws, REPAIRS, { statistic: "spread", label }, scope),
    rates: withRates ? meanRatesOf(draws, label, scope) : undefined,
  };
  if (!graded) return estimate;
  const scoreDraws = byDraw(spreadUnitsOf(units, SCORE_CHANGES), sharedDraws);
  const scores = testSpread(
    scoreDraws,
    SCORE_CHANGES,
    { statistic: "spread.scores", label },
    scope,
  );
  return { ...estimate, scores: units.some(hasUnequalWeights) ? withoutInterval(scores) : scores };
}

function hasUnequalWeights({ origin }: SpreadUnit): boolean {
  return new Set(origin.members().map(({ weight }) => weight)).size > 1;
}

/** The test holds each parent's scores fixed, and so needs no such caution. */
function withoutInterval(test: SpreadTest): SpreadTest {
  const reason =
    "Unequal weights keep the targets in a few categories, where all children share the luck of " +
    "their parent's scores. Compare the difference with the null band.";
  return { ...test, interval: undefined, absent: { ...test.absent, interval: reason } };
}

function byCauseOf(runs: readonly SpreadRun[], setting: Setting): SpreadResult["byCause"] {
  const causeUnits = runs
    .flatMap((run) => run.causeTables)
    .flatMap((table) =>
      spreadUnitsOf([table], REPAIRS).map((unit) => ({ ...unit, cause: table.cause })),
    );
  const causes = byCause(causeUnits, (units, cause) =>
    estimateSpread(units, `spread within ${quote(cause)}`, setting),
  );
  adjustSideBySide(causes ?? []);
  return causes;
}

function evidenceOf(result: SpreadResult, alpha: number): Evidence {
  if (result.flaw) return { obstacle: FLAWS[result.flaw] };
  const { p, smallestP } = result.scores ?? result;
  return isSignificant(smallestP!, alpha) ? { p } : { obstacle: NO_CONTRAST };
}
