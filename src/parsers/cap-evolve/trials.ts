// An agent's trials on each task, from its rollouts or from a summary of them.
import * as z from "zod";
import { readJson } from "../../io/json.js";
import { baseName, join } from "../../io/source.js";
import { InputError } from "../../model/problems.js";
import { quote } from "../../model/text.js";
import { checkedRecord } from "../checked-record.js";
import type { LogAccount } from "../log-account.js";
import { SYSTEM, type RunFiles } from "./run-files.js";

export interface Trial {
  task: string;
  /** Absent for a mean over trials. */
  number?: number;
  /** NaN where it errored or was not scored. */
  reward: number;
  errored: boolean;
}

const ROLLOUT_NAME = /^(.+)__t(\d+)\.json$/;
const trialCount = z.int().min(0).max(10_000);

const rolloutShape = z.object({
  rollout: z.object({ error: z.unknown().optional() }).optional(),
  score: z.object({
    task_id: z.string().min(1),
    reward: z.number().nullable(),
    raw: z.object({ errored: z.unknown().optional() }).nullish(),
  }),
});

/** One evaluation, as baseline.json and final.json hold it. */
export const splitResultShape = z.object({
  reward: z.number().nullable(),
  per_task: z
    .array(
      z.object({
        task_id: z.string().min(1),
        reward: z.number().nullable(),
        trial_rewards: z.array(z.number()).optional(),
        raw: z
          .object({ errored_trials: trialCount.optional(), n_trials: trialCount.optional() })
          .nullish(),
      }),
    )
    .default([]),
});

export type SplitResult = z.output<typeof splitResultShape>;

/** The trials of these tags on a split, by tag. */
export async function readRollouts(
  files: RunFiles,
  split: string,
  tags: readonly string[],
  account: LogAccount,
): Promise<Map<string, Trial[]>> {
  const folder = `rollouts/${split}`;
  const names = files.list(folder).files.filter((name) => ROLLOUT_NAME.test(name));
  const wanted = names.filter((name) => {
    const stem = ROLLOUT_NAME.exec(name)![1]!;
    return tags.some((tag) => stem.endsWith(`__${tag}`));
  });
  const trials = new Map<string, Trial[]>(tags.map((tag) => [tag, []]));
  const paths = wanted.map((name) => join(files.site.folder!, folder, name));
  if (names.length === 0) return trials;
  await readJson(files.source, paths, files.warn, (json, path) => {
    const place = files.source.label(path);
    const { rollout, score } = checkedRecord(rolloutShape, json, place, SYSTEM);
    const [, stem, number] = ROLLOUT_NAME.exec(baseName(path))!;
    // A task's id may hold "__" too, so the name can't be split without it.
    const tag = tags.find((each) => stem === `${score.task_id}__${each}`);
    if (tag === undefined) {
      const problem = `it holds the task ${quote(score.task_id)}, which its name doesn't.`;
      throw new InputError(place, problem, "Restore the file's name.");
    }
    const errored = Boolean(rollout?.error) || Boolean(score.raw?.errored);
    const reward = errored ? NaN : (score.reward ?? NaN);
    trials.get(tag)!.push({ task: score.task_id, number: Number(number), reward, errored });
  });
  account.found("rollouts", names.length);
  account.used("rollouts", wanted.length);
  account.leftOut(
    "rollouts",
    "of a screen, a copy or an unjudged candidate",
    names.length - wanted.length,
  );
  return trials;
}

/** Older versions list an errored trial as a reward of 0, and newer ones leave it out. */
export function trialsOfResult(result: SplitResult | null | undefined): Trial[] {
  return (result?.per_task ?? []).flatMap(({ task_id: task, reward, trial_rewards, raw }) => {
    const rewards = [...(trial_rewards ?? [reward ?? NaN])];
    const errors = raw?.errored_trials ?? 0;
    const measured = (raw?.n_trials ?? rewards.length) - errors;
    while (errors > 0 && rewards.length > measured && rewards.includes(0)) {
      rewards.splice(rewards.lastIndexOf(0), 1);
    }
    return [...rewards, ...Array<number>(errors).fill(NaN)].map((each, number) => ({
      task,
      number,
      reward: each,
      errored: number >= rewards.length,
    }));
  });
}

/** The export's means mark no errors, but `known` may show that all of a task's trials errored. */
export function trialsOfMeans(
  means: Record<string, number | null>,
  known: readonly Trial[],
): Trial[] {
  const measured = new Set(known.filter(({ errored }) => !errored).map(({ task }) => task));
  const listed = new Set(known.map(({ task }) => task));
  return Object.entries(means).map(([task, mean]) => {
    const errored = listed.has(task) && !measured.has(task);
    return { task, reward: errored ? NaN : (mean ?? NaN), errored };
  });
}
