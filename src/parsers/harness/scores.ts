import { distinct, groupBy, sumBy } from "../../model/collections.js";
import type { LogSummary } from "../../model/log-summary.js";
import { InputError, type Warn } from "../../model/problems.js";
import { count, listOf, quote } from "../../model/text.js";
import type { Entry, Log } from "./log.js";

export interface Scored extends Entry {
  /** NaN if it errored or was not scored. */
  score: number;
  /** From 1, where the log has the task more than once. */
  repeat?: number;
}

/** A log's scores under one metric: the first of `wanted` that it has, or else its only one. */
export function scoresOf(
  log: Log,
  wanted: readonly string[],
  warn: Warn,
): { scored: Scored[]; summary: LogSummary } {
  const metric = chooseMetric(log, wanted);
  const filters = distinct(log.entries.map((entry) => entry.scoring));
  const scored: Scored[] = log.entries
    .filter((entry) => !entry.exclusive || entry.scores.has(metric!))
    .map((entry) => ({
      ...entry,
      score: entry.errored ? NaN : (entry.scores.get(metric!) ?? NaN),
      scoring: filters.length > 1 ? entry.scoring : undefined,
    }));
  for (const repeats of groupBy(scored, (e) => JSON.stringify([e.task, e.scoring])).values()) {
    if (repeats.length > 1) repeats.forEach((entry, index) => (entry.repeat = index + 1));
  }

  const summary = summarize(log, metric, scored, filters.length > 1 ? filters : undefined);
  const { file, passed, mean, stated, unscored } = summary;
  if (log.unfinished) {
    warn(
      "log-unfinished",
      `${file} is from a run that didn't finish (${log.unfinished}), so it may lack tasks. ` +
        "Check its totals with inspect, or run it again.",
    );
  }
  if (unscored > 0) {
    warn(
      "log-unscored",
      `${file} has no score for ${count(unscored, "evaluation")}, so each counts as not ` +
        "evaluated. Score the log with its harness, or choose another metric.",
    );
  }
  const meanGap = Math.abs((stated?.mean ?? NaN) - (mean ?? NaN));
  if ((stated?.passed ?? passed) !== passed || meanGap > 1e-6) {
    warn(
      "log-totals-differ",
      `${file} states ${stated!.passed ?? `a mean of ${stated!.mean}`} as its result, but its rows ` +
        `give ${stated!.passed === undefined ? mean : passed}. The rows were used: check that the log is whole.`,
    );
  }
  return { scored, summary };
}

export function metricsOf({ entries }: Log): string[] {
  return distinct(entries.flatMap((entry) => [...entry.scores.keys()]));
}

function chooseMetric(log: Log, wanted: readonly string[]): string | undefined {
  const metrics = metricsOf(log);
  const chosen = wanted.find((metric) => metrics.includes(metric));
  if (chosen !== undefined || metrics.length === 0) return chosen;
  if (metrics.length === 1 && wanted.length === 0) return metrics[0];
  const list = listOf(metrics, 20);
  throw new InputError(
    log.file,
    wanted.length === 0
      ? `it has several metrics: ${list}.`
      : `it has no metric ${listOf(wanted.map(quote))}, only ${list}.`,
    "Name one with --metric, or in a metric column of the agents table.",
  );
}

function summarize(
  log: Log,
  metric: string | undefined,
  all: Scored[],
  scorings?: string[],
): LogSummary {
  const entries = all.filter((entry) => entry.scoring === scorings?.[0]);
  const scores = entries.filter(({ score }) => !Number.isNaN(score));
  const errored = entries.filter((entry) => entry.errored).length;
  const stated = log.stated?.(metric);
  return {
    file: log.file,
    harness: log.harness,
    metric,
    scorings,
    firstTask: entries[0]?.task,
    tasks: new Set(entries.map((entry) => entry.task)).size,
    outcomes: scores.length,
    passed: scores.filter(({ score }) => score >= 1).length,
    mean: scores.length > 0 ? sumBy(scores, ({ score }) => score) / scores.length : undefined,
    errored,
    unscored: entries.length - scores.length - errored,
    stated: (stated?.passed ?? stated?.mean) === undefined ? undefined : stated,
  };
}
