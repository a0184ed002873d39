// How the explorer speaks of an agent. Whatever comes from an input is printed, never parsed.
import { count } from "../../../model/text.js";
import { printable } from "../../number-text.js";
import { scoreOn, type Entry, type ExploredRun } from "./explored-run.js";

/** An attempt without a child goes by its number. "proposal 13" would pass for GEPA's "proposal-13". */
export function nameOf({ agent, attempt }: Entry): string {
  return agent === undefined ? `#${attempt}` : printable(agent);
}

export function runLabel({ name, data }: ExploredRun): string {
  return printable(name) + (data.simulated ? " (simulated)" : "");
}

/** "seed", "best", both or neither. */
export function rolesOf({ agent, run: { data } }: Entry): string[] {
  if (agent === undefined) return [];
  return (["seed", "best"] as const).filter((role) => data[role] === agent);
}

export function isRejected({ revision }: Entry): boolean {
  return revision !== undefined && (!revision.viable || revision.kept === false);
}

export function outcomeOf({ revision, run }: Entry): string {
  const { viable, notViable, noChild } = run.words;
  if (!revision) return "starting point";
  if (revision.child === undefined) return noChild;
  if (!revision.viable) return notViable;
  return revision.kept === false ? `${viable}, not kept` : viable;
}

export function conditionOf({ revision }: Entry): string[] {
  return Object.entries(revision?.factors ?? {}).map(([factor, level]) => `${factor}: ${level}`);
}

/** Its targets are those that directedness counts, where the results hold them. */
export function aimOf({ revision }: Entry): string[] {
  if (!revision) return [];
  const { goal, marks, targets } = revision;
  if (goal !== undefined) return [goal];
  return marks?.filter(({ target }) => target).map(({ task }) => task) ?? targets;
}

export function repairOf({ tally }: Entry): string | undefined {
  if (!tally?.targets) return undefined;
  if (tally.compared === 0) return "not evaluated";
  if (tally.targets > 1) return `${tally.repaired} of ${tally.compared}`;
  return tally.repaired > 0 ? "yes" : "no";
}

/** A graded target is improved, where another is repaired. */
export function repairWord(runs: readonly ExploredRun[]): string {
  const words = runs.map(({ data }) => (data.scale.passFail ? "repaired" : "improved"));
  return [...new Set(words)].join(" or ");
}

/** One line, for a chart's readout. */
export function summaryOf(entry: Entry, split: string | undefined): string {
  const { attempt, agent, run } = entry;
  const { score, tasks, partial } = scoreOn(entry, split) ?? {};
  const facts = [
    ...rolesOf(entry),
    ...(attempt > 0 && agent !== undefined ? [`${run.words.attempt} ${attempt}`] : []),
    outcomeOf(entry),
    score === undefined ? "no score" : `score ${run.scoreText(score)}`,
    ...(partial ? [`on only ${count(tasks!, "task")}`] : []),
  ];
  return `${nameOf(entry)}: ${facts.join(", ")}`;
}
