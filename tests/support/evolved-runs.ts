// Runs with one score a program, as the readers give them.
import { WarningLog } from "../../src/model/warning-log.js";
import type { FullRun } from "../../src/model/run.js";
import { readInputs } from "../../src/node/read-inputs.js";

export async function runsAt(path: string, options = {}) {
  const { runs, accounts } = await readInputs([{ path, ...options }], new WarningLog());
  const copies = accounts[0]?.records[0]?.leftOut["copied to another island"] ?? 0;
  return { runs: runs.map(({ run }) => run as FullRun), run: runs[0]!.run as FullRun, copies };
}

export function scoresIn({ agents, tasks }: FullRun, split?: string) {
  const scores: Record<string, number> = {};
  for (const { id, outcomes } of agents.values()) {
    const row = outcomes.task.findIndex((task) => tasks[task]!.split === split);
    if (row >= 0) scores[id] = outcomes.score[row]!;
  }
  return scores;
}

export const parentsIn = ({ revisions }: FullRun) =>
  Object.fromEntries(revisions.flatMap(({ child, parent }) => (child ? [[child, parent]] : [])));

export function tiedForBest(run: FullRun) {
  const scores = scoresIn(run);
  return Object.keys(scores)
    .filter((id) => scores[id] === scores[run.best!])
    .sort();
}
