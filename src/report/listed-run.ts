// What a page holds for its list of revisions. The report writes it, and the page's script reads it.
import type { GridRevision, TaskGrid } from "../model/task-grid.js";

export interface DescribedRevision extends GridRevision {
  /** Whether it is eligible, or why not. Absent if the plan doesn't ask for directedness. */
  status?: string;
  /** Its directedness, spread and net change, in words. */
  notes: string[];
}

export interface ListedRun extends TaskGrid {
  revisions: DescribedRevision[];
}
