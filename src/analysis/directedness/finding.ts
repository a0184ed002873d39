// Everything that one run, one group or the pool shows of directedness, short of its verdict.
import { tally } from "../../engine/eligibility.js";
import type { Scope } from "../../engine/scope.js";
import type { Margins } from "../../model/options.js";
import type { Warn } from "../../model/problems.js";
import type { Revision } from "../../model/run.js";
import { quote } from "../../model/text.js";
import { byCause } from "../shared/by-cause.js";
import { reviewDraws } from "../shared/draw-review.js";
import { FLAWS } from "../shared/flaws.js";
import { whyNotTogether } from "../shared/interpretation.js";
import { nullIfInfinite } from "../shared/open-interval.js";
import { sharingIn, type RevisionTable } from "../shared/revision-tables.js";
import type { TabledRun } from "../shared/tabled-run.js";
import { adjustSideBySide, type Finding } from "../shared/target-verdict.js";
import { areGraded } from "../shared/target-scores.js";
import { heterogeneityOf } from "./differing-runs.js";
import type { Directedness, DirectednessResult } from "./directedness-result.js";
import { evidenceOf } from "./evidence.js";
import { boundAt, equivalenceOf, estimateDirectedness } from "./estimate.js";
import { whyNoneIsEligible } from "./none-eligible.js";
import { probeCoverageOf } from "./probe-coverage.js";
import { compareRepairs } from "./repair-comparison.js";
import {
  compareScores,
  scoreHeterogeneityOf,
  type ScoreDirectedness,
} from "./score-directedness.js";
import { assessScreening } from "./screening.js";
import { testAmongSiblings } from "./siblings.js";
import { areShared, drawsOf, exactTestOf, type Draws } from "./draws.js";

export interface DirectednessRun extends TabledRun {
  /** With each analysis set restricted to a target's category. */
  categoryTables: (RevisionTable & { name: string })[];
}

export interface DirectednessFinding extends Finding<Directedness> {
  /** Empty where there is no estimate. */
  draws: Draws;
}

export function findDirectedness(
  runs: readonly DirectednessRun[],
  margins: Margins,
  scope: Scope,
): DirectednessFinding {
  const tables = runs.flatMap((run) => run.tables);
  const excluded = runs.every((run) => run.complete)
    ? tally(runs.flatMap((run) => run.attempts.map((attempt) => attempt.excluded)))
    : undefined;
  let reason = whyNotTogether(runs, scope.warn);
  if (tables.length === 0) reason ??= whyNoneIsEligible(runs);
  if (reason !== undefined) {
    return { result: { eligible: tables.length, excluded, reason }, draws: [] };
  }

  const contributing = runs.filter((run) => run.tables.length > 0);
  const { flaw, sharedDraws, blindEvaluation, favoursOwnTarget } = reviewDraws(
    runs,
    scope.options.alpha,
  );
  const screened = assessScreening(runs, scope);
  const isTest = flaw === undefined && screened?.screening.exact !== false;
  const draws = drawsOf(tables, sharedDraws);
  const estimate = estimateDirectedness(draws, "directedness", scope);
  const graded = areGraded(tables);
  const facts = screened?.screening.facts;
  const result: DirectednessResult = {
    ...estimate,
    scores: graded ? pooledScores(contributing, sharedDraws, margins, scope) : undefined,
    interpretation: isTest ? "test" : "descriptive",
    flaw,
    anytimeValid: isTest && !areShared(draws) && allowsLooks(contributing, scope.warn),
    sharedDraws: sharingIn(draws.map((draw) => draw.tables)),
    blindEvaluation,
    amongSiblings: favoursOwnTarget ? undefined : testAmongSiblings(tables, graded, scope),
    withinCategory: withinCategoryOf(contributing, sharedDraws, graded, scope),
    equivalence: equivalenceOf(draws, estimate, margins.margin),
    ...betweenRuns(contributing, draws, sharedDraws, scope),
    screening: screened?.screening,
    probe: probeCoverageOf(runs),
    allProposals: facts && { targets: facts.allTargets, repaired: facts.allRepaired },
    excluded,
    byCause: byCauseOf(contributing, sharedDraws, graded, scope),
  };
  const evidence = flaw ? { obstacle: FLAWS[flaw] } : evidenceOf(result, screened, scope);
  return { result, evidence, draws };
}

type SharedDraws = ReadonlyMap<Revision, number>;

function pooledScores(
  runs: readonly DirectednessRun[],
  sharedDraws: SharedDraws,
  { scoreMargin }: Margins,
  scope: Scope,
): ScoreDirectedness {
  const tables = runs.flatMap((run) => run.tables);
  const scores = compareScores(drawsOf(tables, sharedDraws), "directedness", scope, scoreMargin);
  if (runs.length < 2) return scores;
  const drawsByRun = runs.map((run) => drawsOf(run.tables, sharedDraws));
  return { ...scores, heterogeneity: scoreHeterogeneityOf(drawsByRun, scope.options.alpha) };
}

function withinCategoryOf(
  runs: readonly DirectednessRun[],
  sharedDraws: SharedDraws,
  graded: boolean,
  { options }: Scope,
): DirectednessResult["withinCategory"] {
  const tables = runs.flatMap((run) => run.categoryTables);
  if (tables.length === 0) return undefined;
  const draws = drawsOf(tables, sharedDraws);
  // The paper has no such test, so its bootstrap doesn't apply, and nothing here can warn.
  const scope: Scope = { options: { ...options, bootstrap: "none" }, warn: () => {} };
  return {
    ...compareRepairs(draws, "", scope),
    // A revision has a table for each category of its targets, and counts once.
    eligible: new Set(tables.map(({ origin }) => origin!.revision)).size,
    scores: graded ? compareScores(draws, "", scope) : undefined,
  };
}

function byCauseOf(
  runs: readonly DirectednessRun[],
  sharedDraws: SharedDraws,
  graded: boolean,
  scope: Scope,
): DirectednessResult["byCause"] {
  const causes = byCause(
    runs.flatMap((run) => run.causeTables),
    (tables, cause) => {
      const draws = drawsOf(tables, sharedDraws);
      const label = `directedness within ${quote(cause)}`;
      const scores = graded ? compareScores(draws, label, scope) : undefined;
      return { ...estimateDirectedness(draws, label, scope), scores };
    },
  );
  adjustSideBySide(causes ?? []);
  return causes;
}

function betweenRuns(
  runs: readonly DirectednessRun[],
  pooledDraws: Draws,
  sharedDraws: SharedDraws,
  { options }: Scope,
): Pick<DirectednessResult, "heterogeneity" | "anyRunBound"> {
  if (runs.length < 2) return {};
  const drawsByRun = runs.map((run) => drawsOf(run.tables, sharedDraws));
  const shareDraws = areShared(pooledDraws);
  const bounds = drawsByRun.map((draws) =>
    boundAt(nullIfInfinite(exactTestOf(draws).interval[1]), draws),
  );
  return {
    heterogeneity: heterogeneityOf(drawsByRun, shareDraws, options.alpha),
    anyRunBound: {
      oddsRatio: nullIfInfinite(Math.max(...bounds.map(({ oddsRatio }) => oddsRatio ?? Infinity))),
      points: Math.max(...bounds.map(({ points }) => points)),
    },
  };
}

/** Whether the anytime results hold for these runs. Where they don't, a warning says why. */
function allowsLooks(runs: readonly TabledRun[], warn: Warn): boolean {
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
