// The agent is told to write 0 for a crash, and sometimes gives such a row another status.
import type { Warn } from "../../model/problems.js";
import { warnOfLines, type Experiment } from "./experiment.js";

/** A row of nines is a stand-in only if it is this many times the size of every kept score. */
const LEAST_FACTOR = 5;

/** The experiments, without the scores that stand for "no result". */
export function withoutStandIns(
  experiments: readonly Experiment[],
  file: string,
  warn: Warn,
): Experiment[] {
  const kept = experiments.filter(({ status }) => status === "keep");
  const keptZeros = kept.filter(({ score }) => score === 0);
  const measured = experiments.flatMap(({ status, score }) =>
    !score || isNines(score) || (score === -1 && status === "discard") ? [] : score,
  );
  const spansZero = measured.some((score) => score < 0) && measured.some((score) => score > 0);
  const isZeroReal = spansZero || keptZeros.length > 0;
  const isStandIn = ({ status, score }: Experiment): boolean => {
    if (status !== "discard" || score === undefined) return false;
    if (score === 0) return !isZeroReal;
    if (score === -1) return measured.every((other) => other > 0);
    const isDwarfed = (other: Experiment): boolean =>
      LEAST_FACTOR * Math.abs(other.score ?? 0) < Math.abs(score);
    return isNines(score) && kept.every(isDwarfed);
  };

  const standIns = new Set(experiments.filter(isStandIn));
  warnOfLines(
    warn,
    "A discarded experiment has a score such as 0, -1 or 999, which is how a crash is written, and " +
      "was read as having none. If it was measured, the mean change leaves it out: write the run " +
      "as tables.",
    file,
    [...standIns],
  );
  warnOfLines(
    warn,
    "A kept experiment has the score 0, so zeros were read as measured. If one stands for no " +
      "result, the best and the mean change are wrong: write N/A there, or null in JSON.",
    file,
    spansZero || measured.length === 0 ? [] : keptZeros,
  );
  return experiments.map((experiment) =>
    standIns.has(experiment) ? { ...experiment, score: undefined } : experiment,
  );
}

function isNines(score: number): boolean {
  return /^-?9{3,}(?:\.9+)?$|^-?99\.9+$/.test(String(score));
}
