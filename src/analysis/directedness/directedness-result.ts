import type { OrReason } from "../../engine/absence.js";
import type { Excluded } from "../../engine/eligibility.js";
import type { BlindEvaluation } from "../shared/draw-review.js";
import type { Flaw } from "../shared/flaws.js";
import type { Interpretation } from "../shared/interpretation.js";
import type { Equivalence } from "../shared/target-verdict.js";
import type { Verdict } from "../shared/verdict.js";
import type { Heterogeneity } from "./differing-runs.js";
import type { Bound, DirectednessEstimate } from "./estimate.js";
import type { ProbeCoverage } from "./probe-coverage.js";
import type { RepairComparison } from "./repair-comparison.js";
import type { ScoreDirectedness } from "./score-directedness.js";
import type { Screening } from "./screening.js";
import type { SiblingTest } from "./siblings.js";

/** A comparison of repairs, with that of scores where they are graded. The scores then decide. */
export interface WithScores {
  scores?: ScoreDirectedness;
}

export interface DirectednessResult extends DirectednessEstimate, WithScores {
  /** Absent only from results that release 0.1.0 stored. */
  verdict?: Verdict;
  interpretation: Interpretation;
  /** What is wrong with how the targets were drawn or evaluated. */
  flaw?: Flaw;
  /** False where the result is descriptive, the order of events is unknown, or outcomes change as the run goes on. */
  anytimeValid: boolean;
  /** Where some revisions were given one draw. The tests then take each draw as a unit. */
  sharedDraws?: { draws: number; revisions: number };
  blindEvaluation?: BlindEvaluation;
  amongSiblings?: SiblingTest;
  /** With the analysis set restricted to the target's category. */
  withinCategory?: RepairComparison & WithScores;
  /** Where the plan gives a margin, in points. */
  equivalence?: Equivalence;
  /** Between the runs that are pooled. */
  heterogeneity?: Heterogeneity;
  /** The highest of those runs' own upper bounds. `upperBound` is only for an effect that they share. */
  anyRunBound?: Bound;
  /** Where children were screened. The raw rates, their difference and `oddsRatio` are then biased. */
  screening?: Screening;
  /** Where the other failures are the probe's controls. */
  probe?: ProbeCoverage;
  /** Over accepted and rejected proposals alike, which screening doesn't bias. */
  allProposals?: { targets: number; repaired: number };
  /** Absent for counts, which hold only the eligible revisions. */
  excluded?: Excluded;
  /** With the analysis set restricted to the target's cause. */
  byCause?: ({ cause: string } & DirectednessEstimate & WithScores)[];
}

export type Directedness = OrReason<DirectednessResult, "eligible" | "excluded">;
