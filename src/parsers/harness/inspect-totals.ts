// The totals in the header of an Inspect log, computed again from its samples.
import { groupBy } from "../../model/collections.js";
import type { LogAccount } from "../log-account.js";
import { meanOfScores, scoresUnder, type Evaluation } from "./harness-log.js";
import { listAt, numberAt, textAt, valueAt } from "./log-fields.js";

/** Makes one score of a task's epochs. Undefined where Inspect's own can't be known from them. */
type Reducer = (scores: number[]) => number | undefined;

export function reconcileSampleCounts(
  account: LogAccount,
  header: unknown,
  samples: readonly Evaluation[],
): void {
  // The total is the number planned, and a run that failed or stopped early has fewer.
  if (valueAt(header, "status") !== "success") return;
  if (!valueAt(header, "results", "early_stopping")) {
    account.reconcile("samples", numberAt(header, "results", "total_samples"), samples.length);
  }
  // Some versions count the samples with a score, and others those without an error.
  const stated = numberAt(header, "results", "completed_samples");
  const scored = samples.filter(({ scores }) => scores.size > 0).length;
  const unerring = samples.filter(({ errored }) => !errored).length;
  account.reconcile("completed samples", stated, stated === scored ? scored : unerring);
}

/** The stated mean of a metric, where it is a mean over the epochs too. */
export function statedMeanOf(header: unknown, metric: string | undefined): number | undefined {
  return meanIn(resultsOf(header, metric).find((result) => reducerNameIn(result) === "mean"));
}

export function reconcileMetric(
  account: LogAccount,
  header: unknown,
  samples: readonly Evaluation[],
  metric: string,
): void {
  const epochsByTask = [...groupBy(samples, ({ task }) => task).values()]
    .map((epochs) => scoresUnder(metric, epochs))
    .filter((scores) => scores.length > 0);
  const reducers = valueAt(header, "eval", "config", "epochs_reducer");
  const isUnreduced = Array.isArray(reducers) && reducers.length === 0;
  const units = isUnreduced ? epochsByTask.flat().map((score) => [score]) : epochsByTask;

  for (const result of resultsOf(header, metric)) {
    const reducerName = reducerNameIn(result);
    const reduced = units.map(reducerNamed(reducerName));
    if (!reduced.every((score) => score !== undefined)) continue;
    const what = reducerName === "mean" ? "mean" : `mean under ${reducerName}`;
    account.reconcile(what, meanIn(result), meanOfScores(reduced));
  }
}

/** The header has a result for each reducer. That of a score's part is named after the part alone. */
function resultsOf(header: unknown, metric: string | undefined): unknown[] {
  return listAt(header, "results", "scores").filter((result) => {
    const name = textAt(result, "name");
    const scorer = textAt(result, "scorer") ?? name;
    return metric === `${scorer}.${name}` || (metric === name && name === scorer);
  });
}

function meanIn(result: unknown): number | undefined {
  return (
    numberAt(result, "metrics", "accuracy", "value") ?? numberAt(result, "metrics", "mean", "value")
  );
}

function reducerNameIn(result: unknown): string {
  return textAt(result, "reducer") ?? "mean";
}

function reducerNamed(name: string): Reducer {
  if (name === "mean") return meanOfScores;
  if (name === "max") return (scores) => scores.reduce((a, b) => Math.max(a, b));
  if (name === "median") return medianOfEpochs;
  if (name === "mode") return modeOfEpochs;
  const [, rule, k] = /^(at_least|pass_at|pass_k)_(\d+)$/.exec(name) ?? [];
  return (scores) => (rule ? passRule(rule, Number(k), scores) : undefined);
}

function medianOfEpochs(scores: number[]): number {
  const sorted = scores.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}

/** Inspect breaks a tie by the order in which the epochs ended. */
function modeOfEpochs(scores: number[]): number | undefined {
  const groups = [...groupBy(scores, (score) => score).values()];
  const [first, second] = groups.sort((a, b) => b.length - a.length);
  return first!.length === second?.length ? undefined : first![0];
}

/** The reducer's name doesn't give its pass mark, so graded scores can't be checked. */
function passRule(rule: string, k: number, scores: number[]): number | undefined {
  if (scores.some((score) => score !== 0 && score !== 1)) return undefined;
  const passes = scores.filter((score) => score === 1).length;
  if (rule === "at_least") return Number(passes >= k);
  if (scores.length < k) return undefined;
  if (rule === "pass_k") return chanceAllAmong(passes, scores.length, k);
  return 1 - chanceAllAmong(scores.length - passes, scores.length, k);
}

/** The chance that k epochs, drawn from `epochs` of them, all lie among a given `some`. */
function chanceAllAmong(some: number, epochs: number, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= Math.max(0, some - drawn) / (epochs - drawn);
  return chance;
}
