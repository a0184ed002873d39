// A small made-up cap-evolve run, as its own folder and as its dashboard's export.
import type { Tree } from "./files.js";

const json = JSON.stringify;

export const eventsOf = (...events: object[]) => events.map((event) => `${json(event)}\n`).join("");

/** Each task's trials: 1, 0, or e for an error. */
const TRIALS: Record<string, Record<string, string>> = {
  seed: { a__b: "00", c: "01", d: "11", e: "00" },
  c1: { a__b: "11", c: "11", d: "11", e: "00" },
  c2: { a__b: "11", c: "ee", d: "e1", e: "00" },
};

export const CAP_EVENTS = [
  { kind: "evaluate", split: "val", tag: "seed", reward: 0.375, cost_usd: 1 },
  { kind: "baseline", val: 0.375 },
  { kind: "something_new" },
  { kind: "evaluate", split: "val", tag: "c1", reward: 0.75, cost_usd: 2 },
  {
    kind: "step",
    candidate: "c1",
    parent: "seed",
    accept: true,
    val: 0.75,
    cost_usd: 2,
    opt_cost_usd: 10,
  },
  { kind: "evaluate", split: "val", tag: "c2", reward: 2 / 3, cost_usd: 4 },
  {
    kind: "step",
    candidate: "c2",
    parent: "c1",
    accept: false,
    val: 2 / 3,
    cost_usd: 4,
    opt_cost_usd: 20,
  },
];

const resultOf = (tasks: string[], reward: number) => ({
  reward,
  per_task: tasks.map((task) => ({ task_id: task, reward, trial_rewards: [reward] })),
});

export const finalOf = (tasks: string[]) =>
  json({ best_id: "c1", test: resultOf(tasks, 1), test_baseline: resultOf(tasks, 0) });

const rollouts = Object.entries(TRIALS).flatMap(([agent, byTask]) =>
  Object.entries(byTask).flatMap(([task, trials]) =>
    [...trials].map((trial, number) => [
      `rollouts/val/${task}__${agent}__t${number}.json`,
      json({
        input: "CANARY task",
        rollout: { error: trial === "e" ? "CANARY error" : null },
        score: { task_id: task, reward: Number(trial === "1"), raw: {} },
      }),
    ]),
  ),
);

const TARGET = "- a__b (reward 0.00): CANARY feedback\n";

export const CAP_RUN: Tree = {
  "events.jsonl": eventsOf(...CAP_EVENTS),
  "state.json": json({ best_id: "c1" }),
  "splits.json": json({ train: ["t"], val: ["a__b", "c", "d", "e"] }),
  "final.json": finalOf(["u", "v", "w"]),
  "candidates/seed/prompt.md": "CANARY one",
  "candidates/c1/prompt.md": "CANARY two",
  "candidates/c1/INSTRUCTIONS.md": `${TARGET}## (a)\n${TARGET}`,
  ...Object.fromEntries(rollouts),
};

export const CAP_EXPORT: Tree = {
  "runs_run_a.json": json({
    graph: {
      best_id: "c1",
      nodes: [
        {
          id: "seed",
          parent: null,
          status: "seed",
          val: 0,
          per_task: { a__b: 0, c: 0 },
          cost_usd: 1,
        },
        {
          id: "c1",
          parent: "seed",
          status: "accepted",
          val: 0.75,
          per_task: { a__b: 1, c: 0.5 },
          opt_cost_usd: 2,
        },
      ],
    },
  }),
  "runs_run_a_file_path_candidates_c1_instructions_md.json": json({
    text: TARGET,
    truncated: false,
  }),
  "runs_run_a_diff_c1.json": json({ files: [{ path: "prompt.md", rows: [{ l: "+CANARY two" }] }] }),
};
