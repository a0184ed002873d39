import { distinct, sumBy } from "../model/collections.js";
import { benchmarksOf } from "./benchmarks.js";
import type { PooledSummary } from "./core-results.js";
import type { Dataset } from "./dataset.js";
import { checkDesign } from "./design-checks.js";
import { warnOfHistory } from "./history-warnings.js";
import { summarizeRun, type RunSummary } from "./inventory.js";
import { whyUnlike } from "./like-scores.js";
import { warnOfOrigin } from "./run-origin.js";
import { gradersOf } from "./subject.js";

/** What each run holds, and what is wrong with it, before any result. */
export function summarizeRuns(data: Dataset): RunSummary[] {
  const { subjects, loadedRuns, heldOut, log, streams } = data;
  if (streams?.simulated) {
    log.general(
      "simulated-data",
      "The streams are simulated, and are no evidence about any real agent.",
    );
  }
  return subjects.map((subject, index) => {
    const warn = log.about(subject.run.name);
    warnOfOrigin(subject.run, warn);
    if (subject.grader) {
      warnOfHistory(subject.grader.run, loadedRuns[index]!.input, warn);
      checkDesign(subject.grader, heldOut, warn);
    }
    return summarizeRun(subject, warn);
  });
}

export function poolSummaries(runs: readonly RunSummary[], data: Dataset): PooledSummary {
  return {
    run: "pooled",
    format: sharedValue(runs.map((run) => run.format)),
    draw: sharedValue(runs.map((run) => run.draw)),
    benchmarks: benchmarksOf(data.subjects),
    unlike: whyUnlike(gradersOf(data.subjects)),
    attempts: totalIfKnown(runs.map((run) => run.attempts)),
    viable: totalIfKnown(runs.map((run) => run.viable)),
    simulated: data.streams?.simulated || runs.some((run) => run.simulated),
  };
}

function sharedValue<Value extends string>(values: Value[]): Value | undefined {
  return distinct(values).length === 1 ? values[0] : undefined;
}

function totalIfKnown(counts: readonly (number | undefined)[]): number | undefined {
  if (counts.length === 0 || counts.includes(undefined)) return undefined;
  return sumBy(counts, (count) => count!);
}
