// Writes the `agents` table, which also holds the scores of agents that have no tasks.
import { csvTable } from "../../io/write-csv.js";
import type { Agent, FullRun, Task } from "../../model/run.js";

interface AgentLine {
  run: FullRun;
  agent: Agent;
  score?: number;
  repeat?: string;
  task?: Task;
}

export function agentsCsv(runs: readonly FullRun[]): string {
  const lines = runs.flatMap((run) =>
    [...run.agents.values()].flatMap((agent) => linesOf(run, agent)),
  );
  return csvTable<AgentLine>(
    lines,
    [
      ["run", ({ run }) => run.name],
      ["agent", ({ agent }) => agent.id],
    ],
    [
      ["score", ({ score }) => score],
      ["repeat", ({ repeat }) => repeat],
      ["split", ({ task }) => task?.split],
      ["after_run", ({ task }) => (task?.split === undefined ? undefined : Boolean(task.afterRun))],
      ["code", ({ agent }) => agent.code],
      ["submitted", ({ agent }) => agent.submitted],
      ["scanned", ({ agent }) => agent.scanned?.join("|")],
      ["spent", ({ agent }) => agent.spent],
    ],
  );
}

/** A line for each of the agent's whole scores, or one line if it has none. */
function linesOf(run: FullRun, agent: Agent): AgentLine[] {
  const { task, score, repeat } = agent.outcomes;
  const lines: AgentLine[] = [];
  for (let row = 0; row < task.length; row++) {
    const scored = run.tasks[task[row]!]!;
    if (!scored.whole || Number.isNaN(score[row])) continue;
    const label = run.labels[repeat?.[row] ?? 0] || undefined;
    lines.push({ run, agent, task: scored, score: score[row], repeat: label });
  }
  return lines.length > 0 ? lines : [{ run, agent }];
}
