// One trial of a Harbor job, and the names of its task and its agent.
import { isObject, type JsonObject } from "../../io/json.js";
import { baseName } from "../../io/source.js";
import { distinct, groupBy } from "../../model/collections.js";
import { modelName, scalarScores, type Evaluation } from "./harness-log.js";
import { listAt, objectAt, textAt, valueAt } from "./log-fields.js";

const TRIAL_KEYS = ["task_name", "trial_name", "verifier_result", "exception_info"];

/** A setting that is longer, or has other characters, may be a prompt or a path. */
const PLAIN_SETTING = /^[\w.-]{1,30}$/;

export interface HarborTrial extends Evaluation {
  folder: string;
  /** The task's whole name, which may be `<org>/<name>`. */
  statedTask: string | undefined;
  dataset: string | undefined;
  /** The agent's name and the model's, where the trial has them. */
  agentAndModel: string[];
  settings: JsonObject;
  job: string | undefined;
}

export function isTrialResult(result: unknown): boolean {
  return isObject(result) && TRIAL_KEYS.some((key) => key in result);
}

export function toHarborTrial(result: unknown, folder: string): HarborTrial {
  const statedTask = textAt(result, "task_name")?.normalize();
  const agent = valueAt(result, "agent_info");
  const names = [textAt(agent, "name"), textAt(agent, "model_info", "name")];
  const steps = listAt(result, "step_results");
  return {
    task: taskOf(folder, statedTask),
    scores: scalarScores(Object.entries(objectAt(result, "verifier_result", "rewards"))),
    // An agent that ran out of time is still verified, and its reward stands.
    errored: [result, ...steps].some((part) => Boolean(valueAt(part, "exception_info"))),
    startedAt: textAt(result, "started_at"),
    fingerprint: statedTask?.includes("/") ? statedTask : undefined,
    folder,
    statedTask,
    dataset: textAt(result, "source"),
    agentAndModel: names.filter((name) => name !== undefined),
    settings: {
      ...objectAt(result, "config", "agent", "kwargs"),
      provider: textAt(agent, "model_info", "provider"),
    },
    job: textAt(result, "config", "job_id"),
  };
}

export function taskInFolderName(name: string): string {
  return name.slice(0, name.lastIndexOf("__"));
}

/** A folder's name holds only the start of a long task name, and never its organization. */
function taskOf(folder: string, statedTask: string | undefined): string {
  const folderTask = taskInFolderName(folder);
  const names = statedTask === undefined ? [] : [baseName(statedTask), statedTask];
  return names.find((name) => name.startsWith(folderTask)) ?? folderTask;
}

/** Tasks that share a name get their organization, and then their dataset, in front of it. */
export function separateTasks(trials: readonly HarborTrial[]): void {
  for (const namesakes of groupBy(trials, ({ task }) => task).values()) {
    if (distinct(namesakes.map(({ statedTask }) => statedTask)).length < 2) continue;
    for (const trial of namesakes) trial.task = trial.statedTask ?? trial.task;
  }
  for (const namesakes of groupBy(trials, ({ task }) => task).values()) {
    if (distinct(namesakes.map(({ dataset }) => dataset)).length < 2) continue;
    for (const trial of namesakes) trial.task = `${trial.dataset ?? "adhoc"}/${trial.task}`;
  }
}

/** The trials of each agent, under `<agent>/<model>`. The name is empty if the trials give none. */
export function trialsByAgent(trials: readonly HarborTrial[]): Map<string, HarborTrial[]> {
  const agents = new Map<string, HarborTrial[]>();
  const byName = groupBy(trials, ({ agentAndModel }) => agentAndModel.map(modelName).join("/"));
  for (const [name, namesakes] of byName) {
    for (const [variant, variantTrials] of trialsBySettings(namesakes)) {
      agents.set([name, variant].filter(Boolean).join("/"), variantTrials);
    }
  }
  return agents;
}

/**
 * One job may run an agent under several settings. Trials that were started one by one are not
 * split, since a script may give each its own, such as a path.
 */
function trialsBySettings(trials: HarborTrial[]): Map<string, HarborTrial[]> {
  const { job } = trials[0]!;
  const isOneJob = job !== undefined && trials.every((trial) => trial.job === job);
  const keys = isOneJob ? distinct(trials.flatMap(({ settings }) => Object.keys(settings))) : [];
  const labels = keys.map((key) => settingLabels(key, trials));
  return groupBy(trials, (trial) => labels.flatMap((labelOf) => labelOf(trial) ?? []).join(","));
}

/** Labels a trial as `key=value`, or by the value's rank if it isn't plain. None if all agree. */
function settingLabels(
  key: string,
  trials: readonly HarborTrial[],
): (trial: HarborTrial) => string | undefined {
  const textOf = ({ settings }: HarborTrial): string => {
    const value = settings[key] ?? "default";
    return typeof value === "string" ? value : JSON.stringify(value);
  };
  const values = distinct(trials.map(textOf));
  if (values.length === 1) return () => undefined;
  const arePlain = values.every((value) => PLAIN_SETTING.test(value));
  return (trial) => `${key}=${arePlain ? textOf(trial) : values.indexOf(textOf(trial)) + 1}`;
}
