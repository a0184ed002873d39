// The part of the results that is the same whichever kinds of analysis were asked for.
import type { RunEdits } from "../model/agent-texts.js";
import type { FigureSettings } from "../model/figure-settings.js";
import type { LogSummary } from "../model/log-summary.js";
import type { StatisticalOptions } from "../model/options.js";
import type { Warning } from "../model/problems.js";
import type { Provenance, Status } from "../model/provenance.js";
import type { ReportStyle } from "../model/report-style.js";
import type { Draw } from "../model/run.js";
import type { TableSettings } from "../model/table-settings.js";
import type { TaskGrid } from "../model/task-grid.js";
import type { Slice } from "./groups.js";
import type { RunSummary } from "./inventory.js";
import type { StudyLayout } from "./study-layout.js";
import type { Where } from "./where.js";

/** What a result repeats of the request that it answers. */
export interface Requested {
  id: string;
  where?: Where;
  /** Against the plan's lock. Absent where there was no plan. */
  status?: Status;
  /** Where the plan asks within groups, `status` is theirs, and this is that of `runs` and `pooled`. */
  pooledStatus?: Status;
}

/** The result of one analysis of a plan, of whatever kind. */
export interface AnyEntry extends Requested {
  kind: string;
}

export interface Grouped<Result> extends Slice {
  result: Result;
}

/** All runs together. */
export interface PooledSummary {
  run: "pooled";
  /** Present where all runs share one. */
  format?: string;
  /** Present where all runs share one. */
  draw?: Draw;
  /** Present where the runs aren't shown to be of one benchmark: their names, a list for each. */
  benchmarks?: string[][];
  /** Why the runs are never pooled, where their metrics or directions differ. */
  unlike?: string;
  /** Whether any run is simulated. */
  simulated: boolean;
  /** Absent if any run is only counts. */
  attempts?: number;
  viable?: number;
}

/** What results say of the tool, the plan and the data. */
export interface ResultsContext {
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
  warnings: Warning[];
  /** Absent where there was no plan. */
  provenance?: Provenance;
  /** The harness logs that outcomes came from. */
  logs?: LogSummary[];
  /** What the data shows of the design, for runs whose revisions have factors. */
  design?: StudyLayout[];
  /** For each run with outcomes, under the first scoring. */
  grids: TaskGrid[];
  /** Prompts and code, only where `includeText` asked for them. */
  edits?: RunEdits[];
  /** The plan's settings for all its figures and tables. */
  style?: ReportStyle;
  /** The plan's settings for its figures. */
  figures?: FigureSettings[];
  /** The plan's settings for its tables. */
  tables?: TableSettings[];
}

/** Results, as they look to code that knows no kind of analysis. */
export interface CoreResults extends ResultsContext {
  runs: RunSummary[];
  pooled: PooledSummary;
  hypotheses?: Requested[];
  analyses: AnyEntry[];
}
