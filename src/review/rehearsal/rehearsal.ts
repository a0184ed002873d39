import type { Results } from "../../analysis/results.js";
import type { Warning } from "../../model/problems.js";

/** What came of running a plan on simulated data of its own design. */
export interface Rehearsal {
  schemaVersion: 1;
  simulated: true;
  /** What the design was taken from. With `plan`, its words were checked only against each other. */
  source: "sheet" | "assignment" | "plan";
  /** What would stop the plan from running on data of this design. */
  mistakes: string[];
  /** What may be a mistake, and only its author can tell. */
  doubts: string[];
  design: DesignPart[];
  /** The ids of the hypotheses and analyses that ran, and of the figures and tables whose settings were checked. */
  rehearsed: string[];
  /** What the rehearsal could not check, and why. */
  unchecked: string[];
  warnings: Warning[];
  /** Of the simulated data. They have no provenance, so no audit accepts them. Absent if nothing ran. */
  results?: Results;
}

/** A key of the attempts, or else the splits, causes, categories or scorings. */
export interface DesignPart {
  name: string;
  /** The levels that the sheet or the draw gave. */
  given: string[];
  /** Those that only the plan names. */
  named: string[];
  /** Those that were made up, since the plan needs more than it names. */
  standIns: string[];
}
