// A quantity is given for each run, and for all runs pooled.
import type { StatisticalOptions } from "../model/options.js";
import type { Warn } from "../model/problems.js";
import type { WarningLog } from "../model/warning-log.js";
import type { Selector } from "./filter.js";
import type { Scope } from "./scope.js";

export interface QuantityContext {
  options: StatisticalOptions;
  selects: Selector;
  log: WarningLog;
  /** Set for one group of attempts, which gets only a pooled result, and takes its warnings. */
  groupWarn?: Warn;
}

export interface Analysed<Result> {
  runs: { run: string; result: Result }[];
  pooled: Result;
}

/** Takes the warnings about one run's data. A group drops them, since its whole run is analysed too. */
export function runWarn({ log, groupWarn }: QuantityContext, runName: string): Warn {
  return groupWarn ? () => {} : log.about(runName);
}

/** Summarizes each run, then all together. With one run, the pooled result is that run's. */
export function perRunAndPooled<RunData extends { name: string }, Result>(
  runs: readonly RunData[],
  { options, log, groupWarn }: QuantityContext,
  summarize: (runs: readonly RunData[], scope: Scope) => Result,
): Analysed<Result> {
  if (groupWarn) return { runs: [], pooled: summarize(runs, { options, warn: groupWarn }) };
  const perRun = runs.map((run) => ({
    run: run.name,
    result: summarize([run], { options, warn: log.about(run.name) }),
  }));
  const pooled =
    perRun.length === 1 ? perRun[0]!.result : summarize(runs, { options, warn: log.pooled });
  return { runs: perRun, pooled };
}
