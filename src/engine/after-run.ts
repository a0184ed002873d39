// Tasks that were scored after a run. They were tried on a chosen few, so they say nothing of the edits as a whole.
import { distinct } from "../model/collections.js";
import type { Agent, Run } from "../model/run.js";
import { restricted } from "./without-splits.js";

/** The run as it ended, which is the run itself if nothing was scored afterwards. */
export function asItEnded(run: Run): Run {
  // Such tasks come last, so no other's index changes.
  if (run.kind === "counts" || !run.tasks.at(-1)?.afterRun) return run;
  const isKept = run.tasks.map(({ afterRun }) => !afterRun);
  const agents = new Map<string, Agent>();
  for (const [id, agent] of run.agents) agents.set(id, restricted(agent, isKept));
  return { ...run, agents, tasks: run.tasks.filter(({ afterRun }) => !afterRun) };
}

export function splitsAfter(runs: readonly Run[]): string[] {
  const tasks = runs.flatMap((run) => (run.kind === "counts" ? [] : run.tasks));
  return distinct(tasks.flatMap(({ afterRun, split }) => (afterRun ? [split!] : [])));
}
