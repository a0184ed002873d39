import type { PooledSummary, ResultsContext } from "../engine/core-results.js";
import type { RunSummary } from "../engine/inventory.js";
import type { AssignmentEntry } from "./assignment/compute.js";
import type { CellsEntry } from "./cells/compute.js";
import type { DirectednessEntry } from "./directedness/compute.js";
import type { GrowthEntry } from "./growth/compute.js";
import type { LoopsEntry } from "./loops/compute.js";
import type { MemoryEntry } from "./memory/compute.js";
import type { ModesEntry } from "./modes/compute.js";
import type { NetChangeEntry } from "./net-change/compute.js";
import type { NeutralizedEntry } from "./neutralized/compute.js";
import type { PairedEntry } from "./paired/compute.js";
import type { SelectionEntry } from "./selection/compute.js";
import type { SensitivityEntry } from "./sensitivity/compute.js";
import type { SpreadEntry } from "./spread/compute.js";
import type { StreamsEntry } from "./streams/compute.js";
import type { Directedness } from "./directedness/compute.js";
import type { HypothesisResult } from "./hypotheses/compute.js";
import type { NetChange } from "./net-change/compute.js";
import type { Spread } from "./spread/compute.js";
import type { StreamCell } from "./streams/variance.js";

export type AnalysisEntry =
  | DirectednessEntry
  | SpreadEntry
  | NetChangeEntry
  | CellsEntry
  | PairedEntry
  | NeutralizedEntry
  | LoopsEntry
  | ModesEntry
  | SensitivityEntry
  | StreamsEntry
  | MemoryEntry
  | AssignmentEntry
  | GrowthEntry
  | SelectionEntry;

/** The three quantities, each from the plan's first analysis of its kind. */
export interface Answers {
  directedness: Directedness;
  spread: Spread;
  netChange: NetChange;
}

export interface RunResult extends RunSummary, Answers {}

export interface PooledResult extends PooledSummary, Answers {}

/** Plain JSON, from which the whole report can be rebuilt. Rates are fractions. */
export interface Results extends ResultsContext {
  /** Sorted by name. */
  runs: RunResult[];
  pooled: PooledResult;
  hypotheses?: HypothesisResult[];
  /** Of the first analysis of streams. */
  cells?: StreamCell[];
  /** Every analysis of the plan, with the revisions behind it. */
  analyses: AnalysisEntry[];
}
