// From what a user typed to one run and one agent.
import type { SeedAndBest } from "../../engine/seed-and-best.js";
import { InputError } from "../../model/problems.js";
import type { FullRun, Run } from "../../model/run.js";
import { compareNaturally, listOf, nearest, quote, suggest } from "../../model/text.js";

/** How GEPA's reader names a candidate, which GEPA itself knows by the number alone. */
const CANDIDATE_PREFIX = "candidate-";

const MOST_NAMES = 3;

/** Without a name, the input must have one run, or just one with an agent of this id. */
export function findRun(runs: readonly Run[], name?: string, agent?: string): Run {
  const names = runs.map((run) => run.name);
  if (name !== undefined) {
    const named = runs.find((run) => run.name === name);
    if (named) return named;
    throw new InputError("--run", `no run is called ${quote(name)}.`, suggest(name, names));
  }
  if (runs.length === 1) return runs[0]!;
  if (agent !== undefined && !isRole(agent)) {
    const holders = runs.filter((run) => run.kind === "outcomes" && run.agents.has(agent));
    if (holders.length === 1) return holders[0]!;
  }
  throw new InputError(
    "--run",
    `the input holds ${runs.length} runs.`,
    `Name one of: ${listOf(names, 12)}.`,
  );
}

/** An agent's own id comes before any other meaning. To name none always means the best. */
export function findAgent(
  run: FullRun,
  ends: SeedAndBest | { reason: string },
  typed?: string,
): string {
  if (typed !== undefined && run.agents.has(typed)) return typed;
  const name = typed ?? "best";
  if (isRole(name)) {
    if (!("reason" in ends)) return ends[name];
    throw new InputError(run.name, `the ${name} is unknown.`, `${ends.reason} Or give an id.`);
  }
  if (run.agents.has(CANDIDATE_PREFIX + name)) return CANDIDATE_PREFIX + name;
  throw new InputError(
    run.name,
    `no agent is called ${quote(name)}.`,
    `The nearest names are ${nearestNames(name, [...run.agents.keys()])
      .map(quote)
      .join(", ")}. ` +
      "Give an id, best or seed. The command inspect --attempts lists every attempt and its child.",
  );
}

function isRole(name: string): name is "best" | "seed" {
  return name === "best" || name === "seed";
}

/** A likely slip, then the ids that hold what was typed, then its neighbours in order. */
function nearestNames(typed: string, ids: readonly string[]): string[] {
  const isNumber = /^\d+$/.test(typed) && ids.includes(`${CANDIDATE_PREFIX}0`);
  const name = isNumber ? CANDIDATE_PREFIX + typed : typed;
  const slip = nearest(name, [...ids, "best", "seed"]);
  const sorted = [...ids, name].sort(compareNaturally);
  const position = sorted.indexOf(name);
  const byDistance = [...sorted.keys()]
    .filter((index) => index !== position)
    .sort((a, b) => Math.abs(a - position) - Math.abs(b - position))
    .map((index) => sorted[index]!);
  const holding = byDistance.filter((id) => id.toLowerCase().includes(typed.toLowerCase()));
  const names = new Set([slip ?? [], holding, byDistance].flat());
  return [...names].slice(0, MOST_NAMES);
}
