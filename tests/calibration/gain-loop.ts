// A loop that keeps an archive and returns its best. Every agent's true score is known exactly.
// An agent passes a task if its ability, plus the task's ease, plus how the two happen to suit each
// other, plus the noise of one evaluation, is above zero. All three are normal, over tasks.
import { RunBuilder } from "../../src/model/run-builder.js";
import type { FullRun } from "../../src/model/run.js";
import { normalCdf } from "../../src/stats/libraries.js";
import { drawWeighted, normal, type Random } from "../../src/stats/random.js";
import { average, RUN_HEADER, shuffled, times } from "./simulation.js";

export const GAIN_WORLD = {
  tasks: 50,
  edits: 30,
  /** The SD of one evaluation's noise, where those of ease and of suiting are 1. */
  noise: 0.5,
  /** The share of how an agent suits a task that survives an edit. */
  persistence: 0.85,
  /** The share of edits that change anything at all. */
  active: 1,
  /** The share of edits that rewrite the agent, so that little of how it suits a task survives. */
  rewrites: 0,
  /** An edit's effect on ability. Near the start, 0.1 is 2.5 points. */
  effect: (() => 0) as (edit: number, random: Random) => number,
  start: -0.3,
  parent: "favoured" as "best" | "favoured" | "latest" | "seed",
  /** Whether a child must first beat its parent on three tasks: others than those scored, or the same. */
  screen: undefined as "separate" | "same" | undefined,
  /** The chance that a step merges two agents, as GEPA does. */
  merges: 0,
  /** What an edit gains on a failure that it was shown, and passes on, without getting any better. */
  memorising: 0,
  /** Whether the editor is shown one of the parent's failures, as in DGM. */
  targeted: false,
  /** A child is scored in full only if it passes this many of the first ten tasks. */
  gate: 0,
  /** What the log keeps of a child that did no better than its parent. */
  losers: "scores" as "scores" | "row" | "nothing",
  graded: false,
  /** The tasks of a test set, on which the seed and the best are scored at the end. */
  heldOut: 0,
};
export type GainWorld = typeof GAIN_WORLD;

const MINIBATCH = 3;
const GATE_TASKS = 10;
const REWRITE_PERSISTENCE = 0.3;

interface Agent {
  id: string;
  ability: number;
  suiting: number[];
  memorised: Set<number>;
  scores: number[];
}

export interface GainStudy {
  run: FullRun;
  /** An agent's mean score on all tasks of this kind. */
  truthOf(agent: string): number;
}

export function simulateGain(world: GainWorld, random: Random): GainStudy {
  const loop = new GainLoop(world, random);
  for (let step = 0; step < world.edits; step++) loop.attempt(step);
  return loop.finish();
}

class GainLoop {
  private readonly builder = new RunBuilder();
  private readonly scored: number[];
  private readonly training: number[];
  private readonly test: number[];
  private readonly ease: number[];
  private readonly archive: Agent[] = [];
  private readonly abilities = new Map<string, number>();

  constructor(
    private readonly world: GainWorld,
    private readonly random: Random,
  ) {
    const add = (count: number, set: string) =>
      times(count, (task) => this.builder.task(`${set}${1000 + task}`));
    this.scored = add(world.tasks, "a");
    this.training = world.screen === "separate" ? add(world.tasks, "b") : this.scored;
    this.test = add(world.heldOut, "c");
    for (const task of this.test) this.builder.tasks[task]!.split = "test";
    this.ease = this.builder.tasks.map(() => normal(random));
    const suiting = this.ease.map(() => normal(random));
    const seed: Agent = {
      id: "seed",
      ability: world.start,
      suiting,
      memorised: new Set(),
      scores: [],
    };
    seed.scores = this.record(seed, this.scored);
    this.archive.push(seed);
  }

  attempt(step: number): void {
    const { world, random } = this;
    const parent = this.chooseParent();
    const isMerge = this.archive.length > 2 && random.uniform() < world.merges;
    const other = isMerge ? shuffled(this.archive, random).find((a) => a !== parent) : undefined;
    const shown = this.drawShown(parent);
    const before = world.screen ? this.evaluate(parent, shown) : shown.map(() => 0);
    const targets = shown.filter((_, index) => before[index]! < 1);
    if (world.screen && targets.length === 0) return;

    const id = `child${1000 + step}`;
    const child = other ? this.merged(id, parent, other) : this.edited(id, parent, step, targets);
    const revision = { step, parent: parent.id, otherParent: other?.id, child: id, targets, shown };
    if (world.screen && !this.passesScreen(parent, child, shown, before)) {
      this.builder.revisions.push({ ...revision, viable: false, kept: false });
      return;
    }
    child.scores = this.evaluate(child, this.scored);
    const passesGate = average(child.scores.slice(0, GATE_TASKS)) * GATE_TASKS >= world.gate;
    const wins = world.losers === "scores" || average(child.scores) > average(parent.scores);
    if (wins)
      this.record(child, this.scored.slice(0, passesGate ? undefined : GATE_TASKS), child.scores);
    if (wins && passesGate) this.archive.push(child);
    if (wins || world.losers === "row") {
      this.builder.revisions.push({
        ...revision,
        viable: true,
        kept: world.losers === "scores" ? undefined : wins,
      });
    }
  }

  finish(): GainStudy {
    const { screen, noise, graded, targeted } = this.world;
    for (const agent of new Set([this.archive[0]!, this.best()])) this.record(agent, this.test);
    const draw = targeted ? "random" : "none";
    const run = this.builder.build({
      ...RUN_HEADER,
      draw: screen ? "screened" : draw,
      sameTasks: screen && screen === "same",
    });
    // A graded score is the normal probability of the same sum, which adds 1 to its variance.
    const spread = Math.sqrt(2 + noise ** 2 + Number(graded));
    return { run, truthOf: (agent) => normalCdf(this.abilities.get(agent)! / spread) };
  }

  private best(): Agent {
    return this.archive.reduce((best, agent) =>
      average(agent.scores) > average(best.scores) ? agent : best,
    );
  }

  private chooseParent(): Agent {
    const { archive, world } = this;
    if (world.parent === "best") return this.best();
    if (world.parent === "latest") return archive.at(-1)!;
    if (world.parent === "seed") return archive[0]!;
    const weights = archive.map(({ scores }) => Math.exp(10 * average(scores)));
    return archive[drawWeighted(weights, this.random)]!;
  }

  private drawShown(parent: Agent): number[] {
    if (this.world.screen) return shuffled(this.training, this.random).slice(0, MINIBATCH);
    if (!this.world.targeted) return [];
    const failures = this.scored.filter((task) => parent.scores[task]! < 1);
    return shuffled(failures, this.random).slice(0, 1);
  }

  private edited(id: string, parent: Agent, step: number, targets: number[]): Agent {
    const { world, random } = this;
    if (random.uniform() >= world.active) return { ...parent, id };
    const isRewrite = world.rewrites > 0 && random.uniform() < world.rewrites;
    const persistence = isRewrite ? REWRITE_PERSISTENCE : world.persistence;
    const renewal = Math.sqrt(1 - persistence ** 2);
    return {
      id,
      ability: parent.ability + world.effect(step, random),
      suiting: parent.suiting.map((suits) => persistence * suits + renewal * normal(random)),
      memorised: new Set([...parent.memorised, ...targets]),
      scores: [],
    };
  }

  /** A merge behaves as one parent on some tasks, and as the other on the rest. */
  private merged(id: string, parent: Agent, other: Agent): Agent {
    const either = (task: number) => (this.random.uniform() < 0.5 ? parent : other).suiting[task]!;
    return {
      id,
      ability: (parent.ability + other.ability) / 2,
      suiting: parent.suiting.map((_, task) => either(task)),
      memorised: new Set([...parent.memorised, ...other.memorised]),
      scores: [],
    };
  }

  private passesScreen(parent: Agent, child: Agent, shown: number[], before: number[]): boolean {
    const after = this.evaluate(child, shown);
    this.record(parent, shown, before, child.id);
    this.record(child, shown, after, child.id);
    return average(after) > average(before);
  }

  private evaluate(agent: Agent, tasks: number[]): number[] {
    const { noise, memorising, graded } = this.world;
    return tasks.map((task) => {
      const learnt = agent.memorised.has(task) ? memorising : 0;
      const margin =
        agent.ability +
        this.ease[task]! +
        agent.suiting[task]! +
        learnt +
        noise * normal(this.random);
      return graded ? normalCdf(margin) : Number(margin > 0);
    });
  }

  private record(
    agent: Agent,
    tasks: number[],
    scores = this.evaluate(agent, tasks),
    screenedChild?: string,
  ): number[] {
    this.abilities.set(agent.id, agent.ability);
    const screening = this.builder.label(screenedChild);
    const { outcomes } = this.builder.agent(agent.id);
    for (const [index, task] of tasks.entries()) {
      outcomes.push({ task, score: scores[index]!, screening });
    }
    return scores;
  }
}
