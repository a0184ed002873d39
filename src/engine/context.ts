import type { StatisticalOptions } from "../model/options.js";
import type { Progress } from "../model/progress.js";
import type { WarningLog } from "../model/warning-log.js";

/** What an analysis is given beside its request and the data. */
export interface Context {
  options: StatisticalOptions;
  log: WarningLog;
  progress: Progress;
  /** Where the request was written, for an error's message. */
  place: string;
}
