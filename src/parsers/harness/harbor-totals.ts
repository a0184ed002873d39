// A Harbor job's own `result.json`, checked against its trials.
import { isObject } from "../../io/json.js";
import { sumBy } from "../../model/collections.js";
import type { LogAccount } from "../log-account.js";
import type { HarborTrial } from "./harbor-trial.js";
import { scoresUnder } from "./harness-log.js";
import { listAt, numberAt, objectAt, valueAt } from "./log-fields.js";

export function isJobSummary(json: unknown): boolean {
  return isObject(json) && "n_total_trials" in json;
}

/** The summary of a job that is running, or was killed, may lag behind its trials. */
export function isStillOpen(summary: unknown): boolean {
  return valueAt(summary, "finished_at") === null;
}

export function reconcileJob(
  account: LogAccount,
  summary: unknown,
  trials: readonly HarborTrial[],
  waiting: number,
): void {
  account.reconcile("trials", numberAt(summary, "n_total_trials"), trials.length + waiting);
  const stats = valueAt(summary, "stats");
  const finished = numberAt(stats, "n_completed_trials") ?? numberAt(stats, "n_trials");
  account.reconcile("finished trials", finished, trials.length);

  for (const [key, evalStats] of Object.entries(objectAt(stats, "evals"))) {
    const evalTrials = trials.filter((trial) => belongsTo(key, trial));
    const rewarded = evalTrials.filter(({ scores }) => scores.size > 0);
    account.reconcile(
      `rewarded trials of ${key}`,
      numberAt(evalStats, "n_trials"),
      rewarded.length,
    );
    if (evalTrials.length > 0) reconcileRewards(account, key, evalStats, evalTrials);
  }
}

/** The mean that the summary states for just these trials. In it, a trial without a reward is 0. */
export function statedMeanOfTrials(
  summary: unknown,
  agentTrials: readonly HarborTrial[],
  allTrials: readonly HarborTrial[],
): number | undefined {
  const evals = Object.entries(objectAt(summary, "stats", "evals"));
  const coversJustThese = ([key]: [string, unknown]): boolean =>
    agentTrials.every((trial) => belongsTo(key, trial)) &&
    allTrials.filter((trial) => belongsTo(key, trial)).length === agentTrials.length;
  return meanIn(evals.find(coversJustThese)?.[1]);
}

/** The summary's keys are `<agent>__<model>__<dataset>`. */
function belongsTo(key: string, { agentAndModel, dataset }: HarborTrial): boolean {
  const prefix = `${agentAndModel.join("__")}__`;
  if (dataset !== undefined) return key === prefix + dataset;
  return key.startsWith(prefix) && !key.slice(prefix.length).includes("__");
}

function reconcileRewards(
  account: LogAccount,
  key: string,
  evalStats: unknown,
  trials: readonly HarborTrial[],
): void {
  const totalOf = (metric: string): number => sumBy(scoresUnder(metric, trials), (score) => score);
  // For each reward, it lists the trials under their values.
  for (const metric of Object.keys(objectAt(evalStats, "reward_stats"))) {
    const trialsByValue = objectAt(evalStats, "reward_stats", metric);
    const stated = sumBy(
      Object.keys(trialsByValue),
      (value) => Number(value) * listAt(trialsByValue, value).length,
    );
    account.reconcile(`total ${metric} of ${key}`, stated, totalOf(metric));
  }
  const [metric = "reward", ...others] = new Set(
    trials.flatMap(({ scores }) => [...scores.keys()]),
  );
  if (others.length > 0) return;
  account.reconcile(`mean of ${key}`, meanIn(evalStats), totalOf(metric) / trials.length);
}

function meanIn(evalStats: unknown): number | undefined {
  const means = listAt(evalStats, "metrics").map((metric) => numberAt(metric, "mean"));
  return means.find((mean) => mean !== undefined);
}
