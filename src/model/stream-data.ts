// Agents that learn as they work through a stream of tasks, and what they remember.

/** One run of one system, on one group of tasks. */
export interface RunKey {
  system: string;
  run: string;
  order?: string;
  /** Where the input doesn't say, a tasks table may give the group, or else `fallbackGroup` does. */
  group?: string;
  /** A name for the group, taken from the input's file or folder. */
  fallbackGroup: string;
  /** The table's other columns, one of which may mark the baseline. */
  others?: ReadonlyMap<string, string>;
  /** Where it was read, for messages. */
  place: string;
}

/** The id in `retrieved` where the input says that something was retrieved, but not what. */
export const UNNAMED = "";

/** One run's attempt at one task. */
export interface Episode extends RunKey {
  task: string;
  /** NaN if the episode has no score. */
  score: number;
  passed: boolean;
  lowerIsBetter?: boolean;
  /** Where the task came in the run's stream. */
  position?: number;
  template?: string;
  chain?: string;
  /** Where the task comes in its chain. */
  step?: number;
  /** It has no chain, but its benchmark counts it among the steps. */
  isLoneStep?: boolean;
  /** The numbers of pass-to-pass checks that still pass, and that no longer do. */
  checksKept?: number;
  checksBroken?: number;
  /** What it retrieved from memory. Absent where the input doesn't say. */
  retrieved?: string[];
  /** The harness whose log it came from. */
  harness?: string;
}

/** A run that is known only by how many of its tasks it passed. */
export interface RunTotal extends RunKey {
  successes: number;
  tasks: number;
}

/** A workflow or a trajectory on one site. A step is its action and its element, without any typed value. */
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

/** A change that EvoMem made to the memory of one chain. */
export interface Patch {
  chain: string;
  types: string[];
  text: string;
}

/** All that was read from the inputs that hold streams. */
export interface StreamData {
  episodes: Episode[];
  totals: RunTotal[];
  /** The whole task list of each group, with the tasks that no run reached. */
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
