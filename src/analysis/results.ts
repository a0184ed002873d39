import type { AttemptRecord } from "../engine/attempts.js";
import type { Directedness, DirectednessAnalysis } from "./directedness/compute.js";
import type { Growth } from "./growth/compute.js";
import type { ModeResult } from "./modes/compute.js";
import type { SelectionResult } from "./selection/compute.js";
import type { CauseGroups, Excluded } from "../engine/eligibility.js";
import type { Departure } from "./assignment/compute.js";
import type { Where } from "../engine/filter.js";
import type { Slice } from "../engine/groups.js";
import type { RunSummary } from "../engine/inventory.js";
import type { NetChange, NetChangeAnalysis } from "./net-change/compute.js";
import type { Analysed, OrReason } from "../engine/quantity.js";
import type { Sensitivity } from "./sensitivity/compute.js";
import type { Spread, SpreadAnalysis } from "./spread/compute.js";
import type { Memory } from "./memory/compute.js";
import type { Streams } from "./streams/compute.js";
import type { StreamCell } from "./streams/variance.js";
import type { Cell } from "./cells/compute.js";
import type { Contrast, PairedUnit, Term } from "./shared/contrast.js";
import type { StudyLayout } from "../engine/study-layout.js";
import type { Loops } from "./loops/compute.js";
import type { Measure, NonViable } from "../engine/measures.js";
import type { Rule, Share } from "./neutralized/compute.js";
import type { FigureSettings } from "../model/figure-settings.js";
import type { TaskGrid } from "../model/task-grid.js";
import type { LogSummary } from "../model/log-summary.js";
import type { Mode } from "../model/failure-modes.js";
import type { StatisticalOptions } from "../model/options.js";
import type { Warning } from "../model/problems.js";
import type { Draw } from "../model/run.js";
import type { Alternative } from "../stats/sign-flip.js";
import type { Provenance, Status } from "../review/provenance.js";

/** The three quantities, each from the plan's first analysis of its kind. */
export interface Answers {
  directedness: Directedness;
  spread: Spread;
  netChange: NetChange;
}

export interface RunResult extends RunSummary, Answers {}

export interface PooledResult extends Answers {
  run: "pooled";
  /** Present where all runs share one. */
  format?: string;
  /** Present where all runs share one. */
  draw?: Draw;
  /** Whether any run is. */
  simulated: boolean;
  /** Absent if any run is only counts. */
  attempts?: number;
  viable?: number;
}

interface Requested {
  id: string;
  where?: Where;
  /** Against the plan's lock. Absent where there was no plan. */
  status?: Status;
}

export interface Grouped<Result> extends Slice {
  result: Result;
}

/** `runs` and `pooled` take all groups together, under `scoring`, the first that was asked for. */
interface Quantity extends Requested {
  scoring?: string;
}

export interface DirectednessEntry extends Quantity, DirectednessAnalysis {
  kind: "directedness";
  causes?: CauseGroups;
  groups?: Grouped<Directedness>[];
}

export interface SpreadEntry extends Quantity, SpreadAnalysis {
  kind: "spread";
  causes?: CauseGroups;
  groups?: Grouped<Spread>[];
}

export interface NetChangeEntry extends Quantity, NetChangeAnalysis {
  kind: "net-change";
  split?: string;
  /** Each with its viable children's changes. */
  groups?: (Grouped<NetChange> & { changes: { split?: string; points: number }[] })[];
}

export interface CellsEntry extends Requested {
  kind: "cells";
  measures: Measure[];
  pairedBy?: string[];
  nonViable: NonViable;
  groups: Grouped<Cell>[];
}

type Side = Alternative | "none";

export interface PairedEntry extends Requested, Measure {
  kind: "paired";
  factor: string;
  /** The estimate is the second minus the first. */
  levels: [string, string];
  alternative: Side;
  groups: (Grouped<Contrast> & { pairs: PairedUnit[] })[];
}

export interface NeutralizedEntry extends Requested {
  kind: "neutralized";
  split?: string;
  rules: Rule[];
  groups: Grouped<Share[]>[];
}

export interface LoopsEntry extends Requested {
  kind: "loops";
  factor: string;
  reference: string;
  split?: string;
  margin?: number;
  groups: Grouped<Loops>[];
}

export interface ModesEntry extends Requested, Analysed<ModeResult[]> {
  kind: "modes";
  modes: Mode[];
}

export interface GrowthEntry extends Requested {
  kind: "growth";
  runs: { run: string; result: OrReason<Growth, never> }[];
}

export interface SelectionEntry extends Requested {
  kind: "selection";
  runs: { run: string; result: SelectionResult }[];
}

export interface SensitivityEntry extends Requested {
  kind: "sensitivity";
  result: OrReason<Sensitivity, never>;
}

export interface StreamsEntry extends Requested, Streams {
  kind: "streams";
}

export interface MemoryEntry extends Requested, Memory {
  kind: "memory";
}

/** The attempts, against the sheet that `assign` draws. */
export interface AssignmentEntry extends Requested {
  kind: "assignment";
  rows: number;
  attempts: number;
  departures: Departure[];
}

export type QuantityEntry = DirectednessEntry | SpreadEntry | NetChangeEntry;
export type AnalysisEntry =
  | QuantityEntry
  | CellsEntry
  | PairedEntry
  | NeutralizedEntry
  | LoopsEntry
  | ModesEntry
  | GrowthEntry
  | SelectionEntry
  | SensitivityEntry
  | StreamsEntry
  | MemoryEntry
  | AssignmentEntry;

interface Stated extends Requested, Slice, Measure {
  contrast: Term[];
  alternative: Side;
  /** The ids of its family, where it has one. */
  family?: string[];
}

/** One hypothesis in one group. */
export type HypothesisResult = Stated & Contrast;

/** Plain JSON, from which the whole report can be rebuilt. Rates are fractions. */
export interface Results {
  schemaVersion: 1;
  /** The same input, options and `resampler` give the same resampled values. */
  tool: { name: string; version: string; resampler: number };
  title?: string;
  description?: string;
  options: StatisticalOptions;
  /** The plan's filter on everything. */
  where?: Where;
  /** The splits that were checked for tasks shown to the editor. */
  heldOut: string[];
  /** Sorted by name. */
  runs: RunResult[];
  pooled: PooledResult;
  hypotheses?: HypothesisResult[];
  /** Of the first analysis of streams. */
  cells?: StreamCell[];
  warnings: Warning[];
  /** Absent where there was no plan. */
  provenance?: Provenance;
  /** The harness logs that outcomes came from. */
  logs?: LogSummary[];
  /** Every analysis of the plan, with the revisions behind it. */
  analyses: AnalysisEntry[];
  /** What the data shows of the design, for runs whose revisions have factors. */
  design?: StudyLayout[];
  /** For each run with outcomes, under the first scoring. */
  grids: TaskGrid[];
  /** The plan's settings for its figures. */
  figures?: FigureSettings[];
}

export interface InspectedRun extends RunSummary {
  eligible: number;
  /** Absent for counts. */
  excluded?: Excluded;
}

/** What was read, what was left out, and why. */
export interface Inspection {
  schemaVersion: 1;
  runs: InspectedRun[];
  logs: LogSummary[];
  warnings: Warning[];
  attempts: AttemptRecord[];
}
