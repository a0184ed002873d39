import type { PooledSummary, ResultsContext } from "../engine/core-results.js";
import type { RunSummary } from "../engine/inventory.js";
import type { Directedness } from "./directedness/compute.js";
import type { Gain } from "./gain/gain-result.js";
import type { HypothesisResult } from "./hypotheses/compute.js";
import type { ANALYSES } from "./index.js";
import type { NetChange } from "./net-change/compute.js";
import type { Spread } from "./spread/compute.js";
import type { StreamCell } from "./streams/cell-summary.js";

/** The result of an analysis of any kind. */
export type AnalysisEntry = ReturnType<(typeof ANALYSES)[number]["compute"]>;

/** The four answers, each from the plan's first analysis of its kind. */
export interface Answers {
  directedness: Directedness;
  spread: Spread;
  netChange: NetChange;
  /** Absent if the plan doesn't ask for it. */
  gain?: Gain;
}

export interface RunResult extends RunSummary, Answers {}

export interface PooledResult extends PooledSummary, Answers {}

/** Plain JSON, from which the whole report can be rebuilt. Rates are fractions. */
export interface Results extends ResultsContext {
  /** Sorted by name. */
  runs: RunResult[];
  pooled: PooledResult;
  hypotheses?: HypothesisResult[];
  /** The cells of the first analysis of streams. */
  cells?: StreamCell[];
  /** Every analysis of the plan, with the revisions behind it. */
  analyses: AnalysisEntry[];
}
