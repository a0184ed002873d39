// A loop that, like GEPA, shows its editor a minibatch, and keeps a child that beats its parent on it.
import { drawOfCompleteLog } from "../../src/model/acceptance.js";
import { RunBuilder } from "../../src/model/run-builder.js";
import type { FullRun } from "../../src/model/run.js";
import type { Random } from "../../src/stats/random.js";
import { average, RUN_HEADER, times, withOdds } from "./simulation.js";

export const DEFAULT_WORLD = {
  proposals: 120,
  /** The size of the validation set, and of the training set too. */
  tasks: 30,
  /** Whether the training tasks are others than those of the validation set. */
  separateSets: false,
  /** Whether some tasks are much harder to master than others. */
  unevenTasks: false,
  /** The chance that an evaluation gives the wrong verdict, as a mean over tasks. */
  noise: 0,
  /** Whether all the noise is on a third of the tasks. */
  flakyTasks: false,
  /** Whether the parent is the best agent so far, and not any that was kept. */
  bestParent: false,
  /** Whether a failure earns partial credit. */
  graded: false,
  /** Which children are evaluated in full. */
  acceptance: "better" as "better" | "no worse" | "all",
  /** Whether the loop has the probe, as docs/probe.md describes it. */
  probe: false,
  /** The chance that all the tasks of one call score nothing. Controls have calls of their own. */
  outages: 0,
  oddsRatio: 1,
};
export type World = typeof DEFAULT_WORLD;

const MINIBATCH = 3;
const CONTROLS = 3;
/** The chance that an edit gains or loses a skill, on a task of middling difficulty. */
const CHANGE_RATE = 0.15;
/** Among uneven tasks, the largest factor on the odds of gaining a skill. */
const HARDEST = 30;

interface Agent {
  id: string;
  skills: boolean[];
  partialCredit: number[];
  /** Its mean on the validation set, once it is kept. */
  score?: number;
}

export function simulateLoop(world: World, random: Random): FullRun {
  const loop = new Loop(world, random);
  for (let step = 0; step < world.proposals; step++) loop.propose(step);
  return loop.log();
}

class Loop {
  private readonly builder = new RunBuilder();
  private readonly validation: number[];
  private readonly training: number[];
  /** For each task, the factor on the odds of gaining the skill. */
  private readonly ease: number[];
  private readonly kept: Agent[] = [];
  /** What is left of the training set in this epoch. */
  private epoch: number[] = [];

  constructor(
    private readonly world: World,
    private readonly random: Random,
  ) {
    const size = world.separateSets ? 2 * world.tasks : world.tasks;
    const tasks = times(size, (task) => this.builder.task(`t${100 + task}`));
    this.validation = tasks.slice(0, world.tasks);
    this.training = tasks.slice(-world.tasks);
    this.ease = tasks.map(() => (world.unevenTasks ? HARDEST ** (2 * random.uniform() - 1) : 1));
    const skills = this.ease.map((ease) => random.uniform() < withOdds(0.5, ease));
    this.keep(this.newAgent("seed", skills));
  }

  propose(step: number): void {
    const { probe } = this.world;
    const parent = this.chooseParent();
    const drawn = probe ? this.sample(MINIBATCH + CONTROLS) : this.nextMinibatch();
    const shown = drawn.slice(0, MINIBATCH);
    const before = this.scoresInTwoCalls(parent, drawn);
    const failed = drawn.filter((_, index) => before[index] < 1);
    const targets = shown.filter((task) => failed.includes(task));
    if (targets.length === 0) return;

    const child = this.newAgent(`child-${step}`, this.editedSkills(parent, targets));
    const rerun = [...shown, ...failed.filter((task) => !shown.includes(task))];
    const after = this.scoresInTwoCalls(child, rerun);
    const gain = average(after.slice(0, MINIBATCH)) - average(before.slice(0, MINIBATCH));
    const kept = this.accepts(gain);
    if (kept) this.keep(child);

    this.record(parent.id, shown, before, child.id);
    this.record(child.id, shown, after, child.id);
    const probeScores = drawn.map((task, index) => ({
      task,
      before: before[index],
      after: after[rerun.indexOf(task)] ?? NaN,
    }));
    this.builder.revisions.push({
      step,
      parent: parent.id,
      child: child.id,
      targets,
      shown,
      viable: true,
      kept,
      probe: probe ? probeScores : undefined,
    });
  }

  log(): FullRun {
    const sameTasks = !this.world.separateSets;
    const run = this.builder.build({ ...RUN_HEADER, draw: "screened", sameTasks });
    return { ...run, draw: drawOfCompleteLog(run) };
  }

  private accepts(gain: number): boolean {
    const { acceptance } = this.world;
    return acceptance === "all" || gain > 0 || (acceptance === "no worse" && gain === 0);
  }

  private keep(agent: Agent): void {
    const scores = this.scores(agent, this.validation);
    this.record(agent.id, this.validation, scores);
    this.kept.push({ ...agent, score: average(scores) });
  }

  private chooseParent(): Agent {
    const { kept } = this;
    if (!this.world.bestParent) return kept[Math.floor(this.random.uniform() * kept.length)];
    return kept.reduce((best, agent) => (agent.score > best.score ? agent : best));
  }

  /** GEPA's sampler goes through a shuffled training set, and then shuffles it again. */
  private nextMinibatch(): number[] {
    if (this.epoch.length < MINIBATCH) this.epoch = this.sample(this.training.length);
    return this.epoch.splice(0, MINIBATCH);
  }

  private sample(size: number): number[] {
    const left = [...this.training];
    return times(size, () => left.splice(Math.floor(this.random.uniform() * left.length), 1)[0]);
  }

  private newAgent(id: string, skills: boolean[]): Agent {
    const partialCredit = skills.map(() => (this.world.graded ? 0.9 * this.random.uniform() : 0));
    return { id, skills, partialCredit };
  }

  private editedSkills(parent: Agent, targets: number[]): boolean[] {
    return parent.skills.map((skill, task) => {
      const aim = targets.includes(task) ? this.world.oddsRatio : 1;
      const chance = withOdds(CHANGE_RATE, skill ? 1 : aim * this.ease[task]);
      return this.random.uniform() < chance ? !skill : skill;
    });
  }

  private scores(agent: Agent, tasks: number[]): number[] {
    return tasks.map((task) => {
      const misjudged = this.world.noise > 0 && this.random.uniform() < this.noiseOn(task);
      return agent.skills[task] !== misjudged ? 1 : agent.partialCredit[task];
    });
  }

  private scoresInTwoCalls(agent: Agent, drawn: number[]): number[] {
    const { outages } = this.world;
    return [drawn.slice(0, MINIBATCH), drawn.slice(MINIBATCH)].flatMap((tasks) => {
      const isOut = outages > 0 && this.random.uniform() < outages;
      return isOut ? tasks.map(() => 0) : this.scores(agent, tasks);
    });
  }

  private noiseOn(task: number): number {
    const { noise, flakyTasks } = this.world;
    if (!flakyTasks) return noise;
    return task % 3 === 0 ? 3 * noise : 0;
  }

  private record(agent: string, tasks: number[], scores: number[], screenedChild?: string): void {
    const screening = this.builder.label(screenedChild);
    const { outcomes } = this.builder.agent(agent);
    for (const [index, task] of tasks.entries()) {
      outcomes.push({ task, score: scores[index], screening });
    }
  }
}
