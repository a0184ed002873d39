// What the explorer's views are told to show, and how they answer.
import type { Gesture } from "./choice.js";
import type { Entry } from "./explored-run.js";

export interface Scene {
  /** The charts draw its run. */
  chosen: Entry;
  /** The index of the chosen task. */
  task?: number;
  /** The split whose scores the reader wants in the lineage. */
  split?: string;
  /** The entries of that run that pass the filters, in order. Starting agents and the chosen one always do. */
  visible: Entry[];
}

interface Picking {
  /** The chosen task's id. If this is absent, the task stays as it was. */
  task?: string;
  gesture?: Gesture;
}

export type PickEntry = (entry: Entry, picking?: Picking) => void;
