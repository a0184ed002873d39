import type { Grader } from "../../engine/grader.js";
import type { Scorebook } from "../../engine/scorebook.js";

/** A run that has outcomes, and is not just counts. */
export interface ScoredRun {
  grader: Grader;
  scorebook: Scorebook;
}
