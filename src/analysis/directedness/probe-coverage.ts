import { isEligible, type ClassifiedRun } from "../../engine/attempts.js";

/** Where targets were compared with the probe's controls. */
export interface ProbeCoverage {
  /** The runs that have the probe. */
  runs: number;
  /** Their proposals that had a target and made a child. */
  proposals: number;
  /** Those that the probe scored. */
  probed: number;
}

const SCORED = ["targetNotEvaluated", "targetNotInPool", "noOtherFailure"];

export function probeCoverageOf(runs: readonly ClassifiedRun[]): ProbeCoverage | undefined {
  const probedRuns = runs.filter((run) => run.probed);
  if (probedRuns.length === 0) return undefined;
  const attempts = probedRuns.flatMap((run) => run.attempts);
  const scored = attempts.filter((each) => isEligible(each) || SCORED.includes(each.excluded!));
  const missed = attempts.filter(({ excluded }) => excluded === "notProbed");
  return {
    runs: probedRuns.length,
    proposals: scored.length + missed.length,
    probed: scored.length,
  };
}
