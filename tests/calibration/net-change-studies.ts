// Simulated loops in which the true mean effect of an edit is known.
import { RunBuilder } from "../../src/model/run-builder.js";
import type { FullRun } from "../../src/model/run.js";
import type { Random } from "../../src/stats/random.js";
import { addTasks, average, RUN_HEADER, shuffled, sum, times } from "./simulation.js";

/** An agent's `skill` is the sum of the true effects of the edits that led to it. */
export interface SimulatedAgent {
  id: string;
  skill: number;
  /** By task, as the loop saw them. NaN where it was not evaluated. */
  scores: number[];
  /** Its mean score, signed so that higher is better. */
  merit: number;
  children: number;
}

export interface Loop {
  children: number;
  tasks: number;
  /** The true mean effect of an edit, and its SD between edits, as shares of the score's range. */
  effect: number;
  effectSd: number;
  /** A task's chance of a pass for the seed, which each study draws afresh. */
  chanceOf(random: Random): number;
  scoreOf(chance: number, random: Random): number;
  choose(agents: SimulatedAgent[], random: Random): SimulatedAgent;
  parentRule?: string;
  lowerIsBetter?: boolean;
  /** The last tasks, which every agent is scored on and the loop never sees. */
  heldOut: number;
  /** The tasks that a child is scored on, given its scores on all. */
  evaluatedOn?(scores: number[], parent: SimulatedAgent, target: number): number[];
  /** Runs that start from one evaluation of one seed. */
  runs: number;
  /** A child is evaluated only if it beats its parent on 3 tasks: of the same set, or of another. */
  screen?: "same" | "separate";
  /** The separate tasks are harder, and are logged under the ids of the others, as if the same. */
  sharesIds?: boolean;
  /** What the log holds of a child that didn't beat its parent, if not its scores. */
  losers?: "unscored" | "unlisted";
}

export function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random.uniform())) * Math.cos(2 * Math.PI * random.uniform());
}

export const PLAIN_LOOP: Loop = {
  children: 20,
  tasks: 50,
  effect: 0,
  effectSd: 0,
  chanceOf: (random) => (random.uniform() < 0.5 ? 0.2 : 0.7),
  scoreOf: (chance, random) => Number(random.uniform() < chance),
  choose: (agents) => agents[0],
  heldOut: 0,
  runs: 1,
};

function drawBy(weights: number[], random: Random): number {
  let left = random.uniform() * sum(weights);
  return weights.findIndex((weight) => (left -= weight) < 0);
}

export function chooseBest(agents: SimulatedAgent[]): SimulatedAgent {
  return agents.reduce((best, agent) => (agent.merit > best.merit ? agent : best));
}

export function chooseAsDgm(agents: SimulatedAgent[], random: Random): SimulatedAgent {
  const appeal = (agent: SimulatedAgent) => 1 / (1 + Math.exp(-10 * (agent.merit - 0.5)));
  const weights = agents.map((agent) => appeal(agent) / (1 + agent.children));
  return agents[drawBy(weights, random)];
}

/** Drops the agents, worst first, that lead on no task alone, and draws by the tasks that each leads on. */
export function chooseAsGepa(agents: SimulatedAgent[], random: Random): SimulatedAgent {
  const leaders = agents[0].scores.map((_, task) => {
    const best = Math.max(...agents.map(({ scores }) => scores[task]));
    return new Set(agents.filter(({ scores }) => scores[task] === best));
  });
  for (const agent of agents.toSorted((a, b) => a.merit - b.merit)) {
    if (leaders.some((front) => front.size === 1 && front.has(agent))) continue;
    for (const front of leaders) front.delete(agent);
  }
  const weights = agents.map((agent) => leaders.filter((front) => front.has(agent)).length);
  return agents[drawBy(weights, random)];
}

/** The tasks, their chances and the seed's evaluation, which all runs of a study share. */
interface World {
  loop: Loop;
  random: Random;
  evaluate(skill: number, tasks: number[]): number[];
  /** Those of the full evaluation, held-out ones last. */
  scored: number[];
  /** Those that minibatches are drawn from. */
  training: number[];
  seedScores: number[];
}

export function simulateLoops(loop: Loop, random: Random): FullRun[] {
  const scored = times(loop.tasks + loop.heldOut, (task) => task);
  const firstTraining = loop.screen === "separate" ? scored.length : 0;
  const training = times(loop.tasks, (task) => firstTraining + task);
  const chances = times(scored.length + loop.tasks, () => loop.chanceOf(random));
  if (loop.sharesIds) for (const task of training) chances[task] -= 0.2;
  const evaluate = (skill: number, tasks: number[]) =>
    tasks.map((task) => loop.scoreOf(chances[task] + skill, random));
  const world = { loop, random, evaluate, scored, training, seedScores: evaluate(0, scored) };
  return times(loop.runs, (run) => simulateLoop(world, `r${run}`));
}

function simulateLoop(world: World, name: string): FullRun {
  const { loop, random, evaluate, scored, training, seedScores } = world;
  const builder = new RunBuilder();
  addTasks(builder, Math.max(...scored, ...training) + 1);
  if (loop.heldOut > 0) {
    for (const [index, task] of builder.tasks.entries()) {
      task.split = index < loop.tasks ? "val" : "test";
    }
  }
  const agents: SimulatedAgent[] = [];
  function add(id: string, skill: number, scores: number[]) {
    const { outcomes } = builder.agent(id);
    for (const task of scored) {
      if (!Number.isNaN(scores[task])) outcomes.push({ task, score: scores[task] });
    }
    const seen = scores.slice(0, loop.tasks);
    const mean = average(seen.filter((score) => !Number.isNaN(score)));
    agents.push({ id, skill, scores: seen, merit: loop.lowerIsBetter ? -mean : mean, children: 0 });
  }

  add("seed", 0, seedScores);
  for (let step = 0; step < loop.children; step++) {
    const parent = loop.choose(agents, random);
    const child = `a${step}`;
    const skill = parent.skill + loop.effect + loop.effectSd * normal(random);
    const attempt = loop.screen
      ? screen(world, builder, parent, { id: child, skill })
      : { targets: drawTarget(parent, random), viable: true };
    if (!attempt) continue;
    const revision = { step, parent: parent.id, child, ...attempt };
    const scores = attempt.viable ? evaluate(skill, scored) : undefined;
    if (loop.losers && average(scores) <= parent.merit) {
      if (loop.losers === "unlisted") continue;
      builder.agent(child);
      builder.revisions.push({ ...revision, viable: false, kept: false });
      continue;
    }
    builder.revisions.push(revision);
    if (!scores) continue;
    const kept = new Set(loop.evaluatedOn?.(scores, parent, attempt.targets[0]) ?? scored);
    add(
      child,
      skill,
      scores.map((score, task) => (kept.has(task) ? score : NaN)),
    );
    parent.children++;
  }
  const draw = loop.screen ? "screened" : "random";
  const sameTasks = loop.screen && (loop.screen === "same" || loop.sharesIds === true);
  return builder.build({ ...RUN_HEADER, name, draw, sameTasks, parentRule: loop.parentRule });
}

function drawTarget({ scores }: SimulatedAgent, random: Random): number[] {
  const failures = [...scores.keys()].filter((task) => scores[task] < 1);
  return failures.length > 0 ? [failures[Math.floor(random.uniform() * failures.length)]] : [];
}

/** As in GEPA, a minibatch that the parent passes in full makes no proposal, and is not logged. */
function screen(
  { loop, random, evaluate, scored, training }: World,
  builder: RunBuilder,
  parent: SimulatedAgent,
  child: Pick<SimulatedAgent, "id" | "skill">,
) {
  const drawn = shuffled(training, random).slice(0, 3);
  const shown = loop.sharesIds ? drawn.map((task) => task - scored.length) : drawn;
  const before = evaluate(parent.skill, drawn);
  if (before.every((score) => score >= 1)) return undefined;
  const after = evaluate(child.skill, drawn);
  const screening = builder.label(child.id);
  for (const [index, task] of shown.entries()) {
    builder.agent(parent.id).outcomes.push({ task, score: before[index], screening });
    builder.agent(child.id).outcomes.push({ task, score: after[index], screening });
  }
  const targets = shown.filter((_, index) => before[index] < 1);
  return { shown, targets, viable: sum(after) > sum(before) };
}

/** The probe's scores as outcomes: a parent is scored on 6 tasks, and its child on 3 and on the other failures. */
export function simulateProbe(loop: Loop, random: Random): FullRun[] {
  const builder = new RunBuilder();
  addTasks(builder, loop.tasks);
  const chances = times(loop.tasks, () => loop.chanceOf(random));
  function score(agent: string, tasks: number[]): number[] {
    const scores = tasks.map((task) => loop.scoreOf(chances[task], random));
    const { outcomes } = builder.agent(agent);
    for (const [index, task] of tasks.entries()) outcomes.push({ task, score: scores[index] });
    return scores;
  }
  for (let step = 0; step < loop.children; step++) {
    const parent = `parent-${step}`;
    const child = `child-${step}`;
    const drawn = shuffled([...chances.keys()], random).slice(0, 6);
    const before = score(parent, drawn);
    score(
      child,
      drawn.filter((_, index) => index < 3 || before[index] < 1),
    );
    const shown = drawn.slice(0, 3);
    const targets = shown.filter((_, index) => before[index] < 1);
    builder.revisions.push({ step, parent, child, shown, targets, viable: true });
  }
  return [builder.build({ ...RUN_HEADER, name: "probe", draw: "random" })];
}
