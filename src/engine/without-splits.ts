import type { Agent, FullRun, Outcomes } from "../model/run.js";
import { subjectOf, type Subject } from "./subject.js";

/**
 * A run as its loop saw it, without the outcomes on held-out splits. A run with no other task
 * loses only what was scored after it, since its loop must have used the rest.
 */
export function withoutSplits(subject: Subject, splits: readonly string[]): Subject {
  const { run, rules } = subject;
  if (run.kind === "counts") return subject;
  const isSeen = run.tasks.map(({ split }) => split === undefined || !splits.includes(split));
  const isKept = isSeen.includes(true) ? isSeen : run.tasks.map(({ afterRun }) => !afterRun);
  if (!isKept.includes(true) || !isKept.includes(false)) return subject;
  const agents: FullRun["agents"] = new Map();
  for (const [id, agent] of run.agents) agents.set(id, restricted(agent, isKept));
  return subjectOf({ ...run, agents }, rules);
}

/** The agent with only its outcomes on the tasks that are kept. */
export function restricted(agent: Agent, isKept: readonly boolean[]): Agent {
  const { outcomes, submitted } = agent;
  const keepsRow = (_value: number, row: number): boolean => isKept[outcomes.task[row]!]!;
  const columns = Object.entries(outcomes) as [string, Uint32Array | Float64Array | undefined][];
  const kept = Object.fromEntries(
    columns.map(([name, column]) => [name, column?.filter(keepsRow)]),
  ) as unknown as Outcomes;
  const dropped = outcomes.task.length - kept.task.length;
  return { ...agent, outcomes: kept, submitted: submitted && Math.max(0, submitted - dropped) };
}
