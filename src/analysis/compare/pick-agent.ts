// Finds the agent that follows the # of an input.
import { seedAndBestOf } from "../../engine/seed-and-best.js";
import { InputError } from "../../model/problems.js";
import { count, listOf, quote, suggest } from "../../model/text.js";
import { findAgent } from "../show/find-agent.js";
import type { SplitRun } from "./aligned-scores.js";
import type { LogFacts } from "./task-identity.js";

export interface PickedAgent {
  run: SplitRun;
  agent: string;
  /** Whether it was asked for as its run's best. */
  asBest: boolean;
}

/** The name is an id, `seed` or `best`. Where there are several runs, the run's name and a / come first. */
export function pickAgent(runs: readonly SplitRun[], name: string, place: string): PickedAgent {
  if (runs.length === 1) return agentIn(runs[0]!, name, place);
  const names = runs.map(({ whole }) => whole.run.name);
  const [runName] = names
    .filter((candidate) => name.startsWith(`${candidate}/`))
    .sort((first, second) => second.length - first.length);
  if (runName === undefined) {
    throw new InputError(
      place,
      `it holds ${count(runs.length, "run")}: ${listOf(names)}.`,
      `Name the run too, as in #${names[0]}/${name}.`,
    );
  }
  return agentIn(runs[names.indexOf(runName)]!, name.slice(runName.length + 1), place);
}

function agentIn(run: SplitRun, name: string, place: string): PickedAgent {
  const { agents, revisions } = run.whole.run;
  if (agents.has(name)) return { run, agent: name, asBest: false };
  if (revisions.length === 0) {
    throw new InputError(
      place,
      `it has no agent ${quote(name)}.`,
      suggest(name, [...agents.keys()]),
    );
  }
  const agent = findAgent(run.whole.run, seedAndBestOf(run.loop), name);
  return { run, agent, asBest: name === "best" };
}

export interface AgentSide extends PickedAgent {
  input: string;
  /** What the user or the input calls the agent, if anything. */
  name?: string;
  facts?: LogFacts;
}
