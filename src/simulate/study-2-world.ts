// The tasks and agents of one setting in Study 2, and how an edit changes an agent.
import { RunBuilder } from "../model/run-builder.js";
import type { Revision } from "../model/run.js";
import type { Random } from "../stats/random.js";
import { addTasks } from "./parts.js";

export interface Setting {
  name: string;
  combinations: number;
  /** Development, validation and held-out tasks. */
  sizes: [number, number, number];
  /** The planted causes, which act in the first categories, one each. */
  causes: string[];
  /** Whether the single-step methods and the loops are run in it too. */
  methods: boolean;
}

export interface Agent {
  id: string;
  passes: boolean[];
}

/** How an edit differs from a plain one. Every field is added to a chance. */
export interface Edit {
  breakage?: number;
  /** Expected held-out gain, as a share of the split. */
  gain?: number;
  /** For the held-out failures of one cause. */
  cause?: { name: string | undefined; repair: number };
  /** This task's chance of repair, outright. */
  target?: { task: number; repair: number };
}

const CATEGORIES = 6;
const REPAIR = 0.1;
const BREAK = 0.05;
const NATURAL_FAILURE = 0.35;
const PLANTED_FAILURE = 0.7;

export class World {
  readonly builder = new RunBuilder();
  readonly development: number[];
  readonly validation: number[];
  readonly test: number[];
  readonly parents: Agent[];
  /** The tasks that the planted parent fails because of what was planted. */
  private readonly planted = new Map<number, string>();

  constructor(
    { name, sizes, causes }: Setting,
    readonly random: Random,
  ) {
    const add = (split: string, size: number): number[] =>
      addTasks(this.builder, `${name[0]}-${split}`, size, CATEGORIES, split);
    this.development = add("development", sizes[0]);
    this.validation = add("validation", sizes[1]);
    this.test = add("test", sizes[2]);
    const clean = this.builder.tasks.map(() => random.uniform() >= NATURAL_FAILURE);
    for (const [task, passed] of clean.entries()) {
      const cause = causes[this.categoryOf(task)];
      if (passed && cause && random.uniform() < PLANTED_FAILURE) this.planted.set(task, cause);
    }
    this.parents = [
      { id: "clean", passes: clean },
      { id: "planted", passes: clean.map((passed, task) => passed && !this.planted.has(task)) },
    ];
    for (const parent of this.parents) this.evaluate(parent, [...clean.keys()]);
  }

  /** Every split's size is a multiple of the number of categories. */
  categoryOf(task: number): number {
    return task % CATEGORIES;
  }

  causeOf({ id }: Agent, task: number): string | undefined {
    return id === "planted" ? this.planted.get(task) : undefined;
  }

  revise(parent: Agent, { breakage = 0, gain = 0, cause, target }: Edit): Agent {
    const extra = this.repairFor(parent, gain);
    const passes = parent.passes.map((passed, task) => {
      const luck = this.random.uniform();
      if (passed) return luck >= BREAK + breakage;
      if (task === target?.task) return luck < target.repair;
      if (task < this.test[0]!) return luck < REPAIR;
      const helped = cause?.name !== undefined && this.causeOf(parent, task) === cause.name;
      return luck < REPAIR + extra + (helped ? cause.repair : 0);
    });
    return { id: `child-${String(this.builder.revisions.length + 1).padStart(4, "0")}`, passes };
  }

  /** The chance of repairing each held-out failure that makes this expected gain. */
  repairFor(agent: Agent, gain: number): number {
    const failures = this.test.filter((task) => !agent.passes[task]).length;
    return (gain * this.test.length) / Math.max(1, failures);
  }

  score({ passes }: Agent, tasks: readonly number[]): number {
    return tasks.filter((task) => passes[task]).length;
  }

  evaluate(agent: Agent, tasks: readonly number[]): void {
    const { outcomes } = this.builder.agent(agent.id);
    for (const task of tasks) {
      outcomes.push({
        task,
        score: Number(agent.passes[task]),
        cause: this.builder.label(this.causeOf(agent, task)),
      });
    }
  }

  record(
    parent: Agent,
    child: Agent,
    rest: Partial<Revision>,
    factors: Record<string, string>,
  ): void {
    const { revisions } = this.builder;
    revisions.push({
      step: revisions.length,
      parent: parent.id,
      child: child.id,
      targets: [],
      viable: true,
      ...rest,
      factors: new Map(Object.entries(factors)),
    });
  }
}
