// Agents that learn as they work through a stream of tasks, and what they remember.

/** One run of one system, on one group of tasks. */
export interface RunKey {
  system: string;
  run: string;
  order?: string;
  /** Absent where the input doesn't say. `fallbackGroup` then stands in, unless a tasks table has it. */
  group?: string;
  fallbackGroup: string;
  /** The table's other columns, one of which may mark the baseline. */
  others?: ReadonlyMap<string, string>;
  /** Where it was read, for messages. */
  place: string;
}

/** Stands in `retrieved` where the input says only that something was. */
export const UNNAMED = "";

export interface Episode extends RunKey {
  task: string;
  /** NaN if it has none. */
  score: number;
  passed: boolean;
  position?: number;
  template?: string;
  chain?: string;
  step?: number;
  /** Pass-to-pass checks. */
  checksKept?: number;
  checksBroken?: number;
  /** What it retrieved from memory. Absent where the input doesn't say. */
  retrieved?: string[];
}

export interface RunTotal extends RunKey {
  successes: number;
  tasks: number;
}

/** A step is its action and its element, without any typed value. */
export interface Steps {
  site: string;
  steps: string[];
}

/** A memory's items, in the order of the tasks that left them. */
export interface Bank {
  name: string;
  system: string;
  run: string;
  /** `headed` is false where the text has no item headings, and so is one item. */
  records: { task: string; status?: string; items: string[]; headed: boolean }[];
}

export interface Patch {
  chain: string;
  types: string[];
  text: string;
}

export interface StreamData {
  episodes: Episode[];
  totals: RunTotal[];
  /** A group's whole task list. */
  tasks: { task: string; group?: string; template?: string }[];
  workflows: (Steps & { text: string })[];
  trajectories: Steps[];
  banks: Bank[];
  patches: Patch[];
}

export function emptyStreamData(): StreamData {
  return {
    episodes: [],
    totals: [],
    tasks: [],
    workflows: [],
    trajectories: [],
    banks: [],
    patches: [],
  };
}
