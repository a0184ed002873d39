// Small logs, as each writer lays them out.
import { inspect } from "../../../src/index.js";
import { folder, type Tree } from "../../support/files.js";

export const json = JSON.stringify;

export const summary = (name: string, reward: number, error: string | null = null): Tree => ({
  [`${name}/summary_info.json`]: json({ cum_reward: reward, err_msg: error }),
});

/** BrowserGym's own name for an episode's folder. */
export const launched = (task: string, seed: number, second = 0, agent = "Bot") =>
  `2026-01-02_03-04-${String(second).padStart(2, "0")}_${agent}_on_${task}_${seed}`;

export const trial = (task: string, reward: number, second: number): Tree => ({
  [`${task}__t${99 - second}/result.json`]: json({
    task_name: task,
    verifier_result: { rewards: { reward } },
    started_at: `2026-01-01T00:00:${String(second).padStart(2, "0")}`,
  }),
});

export const terminalBench = (...resolved: (boolean | null)[]) =>
  json({ results: resolved.map((is_resolved, index) => ({ task_id: `t${index}`, is_resolved })) });

export const together = (...trees: Tree[]): Tree =>
  Object.fromEntries(trees.flatMap((tree) => Object.entries(tree)));

/** What became of each kind of record, over all the logs of a tree. */
export async function recordsOf(tree: Tree) {
  const { accounts } = await inspect(folder(tree));
  return accounts.flatMap(({ records }) => records);
}
