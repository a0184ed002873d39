// A loop whose agents have one noisy score each. The unit is the SD of the usual noise.
import { RunBuilder } from "../../src/model/run-builder.js";
import { normal, type Random } from "../../src/stats/random.js";
import { RUN_HEADER, sum, times } from "./simulation.js";

export const ONE_SCORE_WORLD = {
  attempts: 30,
  /** `best` is a hill climber, and `top` a tree search among the best few. */
  parent: "best" as "best" | "top" | "latest" | "seed",
  effect: (() => 0) as (random: Random) => number,
  noise: (random: Random): number => normal(random),
  /** What the user gives as --noise. */
  given: 1 as number | undefined,
  /** The seed's further evaluations. */
  repeats: 0,
  /** The share of children that have their parent's code. */
  copies: 0,
  /** `evicted` keeps the better half of the agents, and `kept` those that took the lead. */
  log: "all" as "all" | "evicted" | "kept",
  /** Whether the seed and the best are scored once on a held-out split. */
  heldOut: false,
  lowerIsBetter: false,
};
export type OneScoreWorld = typeof ONE_SCORE_WORLD;

interface SimulatedAgent {
  id: string;
  code: string;
  level: number;
  score: number;
  parent?: SimulatedAgent;
  kept: boolean;
}

const BASE_LEVEL = 50;
const TOP_FEW = 5;

/** Student's t on 3 degrees of freedom, with an SD of 1. */
export function heavyTailed(random: Random): number {
  return normal(random) / Math.sqrt(sum(times(3, () => normal(random) ** 2)));
}

function ranked(agents: SimulatedAgent[]): SimulatedAgent[] {
  return agents.toSorted((a, b) => b.score - a.score);
}

function evolve(world: OneScoreWorld, random: Random): SimulatedAgent[] {
  const score = BASE_LEVEL + world.noise(random);
  const agents: SimulatedAgent[] = [
    { id: "seed", code: "seed", level: BASE_LEVEL, score, kept: true },
  ];
  for (let step = 1; step <= world.attempts; step++) {
    const leaders = ranked(agents).slice(0, TOP_FEW);
    const top = leaders[Math.floor(random.uniform() * leaders.length)];
    const parent = { best: leaders[0], top, latest: agents.at(-1), seed: agents[0] }[world.parent];
    const id = `a${1000 + step}`;
    const isCopy = random.uniform() < world.copies;
    const level = parent.level + (isCopy ? 0 : world.effect(random));
    const score = level + world.noise(random);
    const code = isCopy ? parent.code : id;
    agents.push({ id, code, level, score, parent, kept: score > leaders[0].score });
  }
  return agents;
}

function loggedOf(agents: SimulatedAgent[], { log }: OneScoreWorld): Set<SimulatedAgent> {
  if (log === "kept") return new Set(agents.filter(({ kept }) => kept));
  const survivors = log === "evicted" ? ranked(agents).slice(0, agents.length / 2) : agents;
  return new Set([agents[0], ...survivors]);
}

export function simulateOneScore(world: OneScoreWorld, random: Random) {
  const agents = evolve(world, random);
  const logged = loggedOf(agents, world);
  const builder = new RunBuilder();
  const sign = world.lowerIsBetter ? -1 : 1;
  for (const [step, agent] of agents.entries()) {
    if (!logged.has(agent)) continue;
    const { id, parent, score, code } = agent;
    builder.score(id, sign * score);
    builder.agent(id).code = code;
    if (!logged.has(parent)) continue;
    builder.revisions.push({
      // A log of the kept alone doesn't show how many attempts lay between them.
      step: world.log === "kept" ? builder.revisions.length : step,
      parent: parent.id,
      child: id,
      targets: [],
      viable: true,
      kept: world.parent === "best" ? agent.kept : undefined,
    });
  }
  for (let repeat = 1; repeat <= world.repeats; repeat++) {
    builder.score("seed", sign * (BASE_LEVEL + world.noise(random)), { repeat: `${repeat}` });
  }
  for (const { id, level } of world.heldOut ? new Set([agents[0], ranked(agents)[0]]) : []) {
    builder.score(id, sign * (level + world.noise(random)), { split: "test" });
  }
  const run = builder.build({
    ...RUN_HEADER,
    draw: "none",
    seed: "seed",
    metric: "score",
    parentRule: { seed: "fixed", latest: "latest" }[world.parent],
    lostAttempts: world.log === "evicted" ? world.attempts - builder.revisions.length : undefined,
    attemptsUnknown: world.log === "kept" || undefined,
  });
  return { run, truthOf: (id: string) => agents.find((agent) => agent.id === id).level };
}
