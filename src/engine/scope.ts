import type { StatisticalOptions } from "../model/options.js";
import type { Warn } from "../model/problems.js";

/** What one result is computed with. `warn` names the run, the group or the pool that it is for. */
export interface Scope {
  options: StatisticalOptions;
  warn: Warn;
}
