// What a page holds for its explorer. The report writes it, and the page's script reads it.
import type { RunEdits } from "../model/agent-texts.js";
import type { SystemWords } from "../model/system-words.js";
import type { GridRevision } from "../model/task-grid.js";
import type { ScoredGrid } from "./grid-reader.js";

export interface DescribedRevision extends GridRevision {
  /** Whether it is eligible, or why not. Absent if the plan doesn't ask for directedness. */
  status?: string;
  /** What the plan's analyses make of it, in words. */
  notes: string[];
}

export interface ListedRun extends ScoredGrid {
  revisions: DescribedRevision[];
  simulated: boolean;
  words?: SystemWords;
  /** Absent unless the results were asked to include text. */
  texts?: RunEdits;
}
