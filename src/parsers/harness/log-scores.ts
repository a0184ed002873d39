// A log may score each evaluation under several metrics. Here one is chosen, and its totals checked.
import { distinct, groupBy } from "../../model/collections.js";
import type { LogSummary } from "../../model/log-summary.js";
import { InputError, type Warn } from "../../model/problems.js";
import { count, listOf, quote } from "../../model/text.js";
import { meanOfScores, type Evaluation, type HarnessLog } from "./harness-log.js";

export interface ScoredEvaluation extends Evaluation {
  /** NaN if it was not scored. */
  score: number;
  /** Counted from 1, where the log has the task more than once. */
  repeat?: number;
}

/**
 * A log's scores under one metric: the first of `wanted` that it has, or else its only one. This
 * completes the log's account, so call it once. With `onlyScoring`, the other scorings are left out.
 */
export function scoresOf(
  log: HarnessLog,
  wanted: readonly string[],
  warn: Warn,
  onlyScoring?: string,
): { scored: ScoredEvaluation[]; summary: LogSummary } {
  const metric = chooseMetric(log, wanted);
  const refusal = metric === undefined ? undefined : log.refusals?.get(metric);
  if (refusal) throw refusal;
  const filters = distinct(log.evaluations.map((evaluation) => evaluation.scoring));
  // A log's only filter is no variant of anything, so it gets no name.
  const scorings = filters.length > 1 ? filters : undefined;

  const isWanted = ({ scoring }: Evaluation): boolean =>
    onlyScoring === undefined || scoring === onlyScoring;

  const scored: ScoredEvaluation[] = [];
  for (const evaluation of log.evaluations) {
    const score = metric === undefined ? NaN : (evaluation.scores.get(metric) ?? NaN);
    if (isWanted(evaluation)) log.account.used(log.recordKind);
    else log.account.leftOut(log.recordKind, "under another filter");
    scored.push({
      ...evaluation,
      score,
      errored: evaluation.errored && Number.isNaN(score),
      scoring: scorings ? evaluation.scoring : undefined,
    });
  }
  numberRepeats(scored);

  const summary = summarize(log, metric, scored, scorings);
  warnOfGaps(log, summary, warn);
  if (metric !== undefined) log.reconcile?.(metric);
  return { scored: scored.filter(isWanted), summary };
}

export function metricsOf({ evaluations }: HarnessLog): string[] {
  return distinct(evaluations.flatMap((evaluation) => [...evaluation.scores.keys()]));
}

/** Undefined if the log has no score at all. */
function chooseMetric(log: HarnessLog, wanted: readonly string[]): string | undefined {
  const metrics = metricsOf(log);
  const chosen = wanted.find((metric) => metrics.includes(metric));
  if (chosen !== undefined || metrics.length === 0) return chosen;
  if (metrics.length === 1 && wanted.length === 0) return metrics[0];
  const choices = listOf(metrics, 20);
  throw new InputError(
    log.file,
    wanted.length === 0
      ? `it has several metrics: ${choices}.`
      : `it has no metric ${listOf(wanted.map(quote))}, only ${choices}.`,
    "Name one with --metric, or in a metric column of the agents table.",
  );
}

function numberRepeats(evaluations: readonly ScoredEvaluation[]): void {
  const byTask = groupBy(evaluations, ({ task, scoring }) => JSON.stringify([task, scoring]));
  for (const repeats of byTask.values()) {
    if (repeats.length === 1) continue;
    for (const [index, evaluation] of repeats.entries()) evaluation.repeat = index + 1;
  }
}

function summarize(
  log: HarnessLog,
  metric: string | undefined,
  scored: readonly ScoredEvaluation[],
  scorings: string[] | undefined,
): LogSummary {
  const evaluations = scored.filter(({ scoring }) => scoring === scorings?.[0]);
  const outcomes = evaluations.filter(({ score }) => !Number.isNaN(score));
  const errored = evaluations.filter((evaluation) => evaluation.errored).length;
  const stated = log.stated?.(metric);
  const statesAnything = stated?.passed !== undefined || stated?.mean !== undefined;
  return {
    file: log.file,
    harness: log.harness,
    model: log.model,
    metric,
    scorings,
    firstTask: evaluations[0]?.task,
    tasks: new Set(evaluations.map(({ task }) => task)).size,
    outcomes: outcomes.length,
    passed: outcomes.filter(({ score }) => score >= 1).length,
    mean: meanOfScores(outcomes.map(({ score }) => score)),
    errored,
    unscored: evaluations.length - outcomes.length - errored,
    stated: statesAnything ? stated : undefined,
  };
}

function warnOfGaps({ file, unfinished }: HarnessLog, { unscored }: LogSummary, warn: Warn): void {
  if (unfinished) {
    warn(
      "log-unfinished",
      "The harness didn't finish, so its log may lack tasks, which count as not evaluated. " +
        "Finish the evaluation, or run it again.",
      `${file} (${unfinished})`,
    );
  }
  if (unscored > 0) {
    warn(
      "log-unscored",
      "Evaluations without a score count as not evaluated. Score the log with its harness, or " +
        "name a metric that they have: in the agents table's metric column, or else with " +
        "--metric.",
      `${file} (${count(unscored, "evaluation")})`,
    );
  }
}
