// Small logs of SkillOpt and autoresearch, written for the tests.
import type { FullRun } from "../../src/model/run.js";
import { WarningLog } from "../../src/model/warning-log.js";
import { readInputs } from "../../src/node/read-inputs.js";
import type { Tree } from "./files.js";

/** Text of the user's, which no output may show unless it is asked for. */
export const CANARY = "canary-9f3a";

export const jsonLines = (records: object[]) =>
  records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** The runs as their reader gave them. */
export async function runsAt(path: string, options = {}) {
  const log = new WarningLog();
  const runs = (await readInputs([{ path, ...options }], log, {})).runs.map(
    ({ run }) => run as FullRun,
  );
  return { runs, run: runs[0], warnings: log.list() };
}

export const parentLinks = ({ revisions }: FullRun) =>
  Object.fromEntries(revisions.flatMap(({ child, parent }) => (child ? [[child, parent]] : [])));

/** An agent's mean on a split, with errors as 0. */
export function meanOf(run: FullRun, agent: string, split?: string) {
  const { task, score } = run.agents.get(agent)!.outcomes;
  const scores = [...score].filter((_, row) => run.tasks[task[row]].split === split);
  if (scores.length === 0) return undefined;
  return scores.reduce((total, value) => total + (value || 0), 0) / scores.length;
}

export const RESULTS_ROWS = [
  ["commit", "val_bpb", "memory_gb", "status", "description"],
  ["baseline", "1.5", "44.0", "keep", "baseline"],
  ["a1b2c3d", "1.4", "44.1", "keep", `wider ${CANARY}`],
  ["a1b2c3d", "1.45", "43.0", "discard", "deeper"],
  ["1234567", "0.000000", "0.0", "crash", "too wide"],
  ["12e4567", "1.3", "45.5", "keep", "less warmup"],
  ["b2c3d4e", "1.35", "45.5", "discard", "more warmup"],
];

export const tsv = (rows: string[][], separator = "\t") =>
  rows.map((cells) => `${cells.join(separator)}\n`).join("");

export const PI_LINES = [
  { type: "config", name: CANARY, metricName: "ms", bestDirection: "lower" },
  { run: 1, metric: 50, metrics: { kb: 7 }, status: "keep", description: "baseline" },
  { type: "hook", stdout: CANARY },
  { run: 2, metric: 0, status: "crash", description: "broken" },
  { run: 3, metric: 10, status: "checks_failed", description: "cheats" },
  { run: 4, metric: 45, metrics: { kb: 9 }, status: "keep", description: CANARY },
  { type: "config", metricName: "rate", bestDirection: "higher" },
  { run: 5, metric: 3, status: "keep", description: "baseline" },
  { run: 6, metric: 4, status: "keep", description: "batches" },
];

const marksOf = (marks: string) => [...marks].map((mark) => Number(mark === "1"));
export const meanOfMarks = (marks: string) => marksOf(marks).filter(Boolean).length / marks.length;

/** A mark a task: 1, 0, or e for an error. */
export const skillRows = (marks: string) =>
  jsonLines(
    marksOf(marks).map((hard, id) => ({
      id,
      hard,
      soft: hard || 0.5,
      agent_ok: marks[id] !== "e",
      question: CANARY,
    })),
  );

export interface SkillStep {
  action: string;
  marks?: string;
  /** The step took its score from the cache, and wrote no rows. */
  cached?: boolean;
  record?: object;
}

export const SKILL_STEPS: SkillStep[] = [
  { action: "accept_new_best", marks: "111000" },
  { action: "reject", marks: "1e0100" },
  { action: "skip_no_patches" },
  { action: "accept_new_best", marks: "111100" },
];

/** A finished run of two steps an epoch, whose seed passes two of six tasks. */
export function skillRun(steps = SKILL_STEPS, summary = {}): Tree {
  const tree: Tree = {
    "selection_eval_baseline/results.jsonl": skillRows("110000"),
    "test_eval_baseline/results.jsonl": skillRows("1000"),
    "test_eval/results.jsonl": skillRows("1110"),
    "skills/skill_v0000.md": "Answer briefly.",
  };
  let best = "initial_skill";
  const history = steps.map(({ action, marks, cached, record }, index) => {
    const id = `step_000${index + 1}`;
    const place = { step: index + 1, epoch: 1 + Math.floor(index / 2), action };
    if (marks === undefined) return { ...place, tokens: {} };
    if (!cached) tree[`steps/${id}/selection_eval/results.jsonl`] = skillRows(marks);
    tree[`steps/${id}/candidate_skill.md`] = `Answer briefly. Rule ${index + 1} is ${CANARY}.`;
    if (action === "accept_new_best") best = id;
    return {
      ...place,
      selection_hard: meanOfMarks(marks),
      candidate_gate_score: meanOfMarks(marks),
      candidate_hash: id,
      best_origin: best,
      tokens: { analyst: { prompt_tokens: 90, completion_tokens: 10 } },
      ...record,
    };
  });
  tree["history.json"] = JSON.stringify(history);
  tree["summary.json"] = JSON.stringify({
    baseline_selection_hard: 2 / 6,
    best_origin: best,
    total_steps: steps.length,
    baseline_test_hard: 0.25,
    test_hard: 0.75,
    ...summary,
  });
  return tree;
}

export const omitting = (facts: object, keys: string[]) =>
  Object.fromEntries(Object.entries(facts).filter(([key]) => !keys.includes(key)));
