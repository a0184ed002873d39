// The design of Study 1 in He (2026): its sizes are the paper's, and its effects are ours to set.
import { SEED } from "../model/options.js";
import { RunBuilder } from "../model/run-builder.js";
import type { FullRun } from "../model/run.js";
import { randomStream, type Random } from "../stats/random.js";
import {
  addTasks,
  chance,
  number,
  numbered,
  pick,
  ratio,
  shuffled,
  simulatedHeader,
  withOdds,
} from "./parts.js";

export interface Study1Options {
  /** Multiplies the odds that the target is repaired. */
  oddsRatio: number;
  /** Multiplies the odds for the other failures of the evidence's category. */
  spreadOddsRatio: number;
  repairRate: number;
  breakRate: number;
  /** The chance that a child removes a rule, with evidence inside its category and without. */
  removeInside: number;
  removeOutside: number;
  /** Points that the second editor prompt adds to `removeInside`. */
  promptEffect: number;
  seed: number;
}

export const STUDY_1_OPTIONS = {
  oddsRatio: ratio(3, "true odds ratio of repair for the target"),
  spreadOddsRatio: ratio(1.5, "true odds ratio for the rest of the target's category"),
  repairRate: chance(0.1, "chance that any other failure is repaired"),
  breakRate: chance(0.1, "chance that a pass is broken"),
  removeInside: chance(0.5, "chance of removing a rule, given evidence from its category"),
  removeOutside: chance(0.1, "chance of removing a rule otherwise"),
  promptEffect: number(-100, 100, 25, "points that the second prompt adds to the first chance"),
  seed: SEED,
};

const TASKS = 180;
const CATEGORIES = 6;
const PROMPT_PAIRS = 20;
/** The rules act in the first three categories. The third is inert. */
const RULE_FAILURES = [26, 25, 0];
const ATTEMPTS = {
  clean: { instance: 30, category: 6, none: 3 },
  planted: { instance: 28, category: 6, none: 4 },
};
const NOT_VIABLE = 3;
/** The chance that a removed rule's failure goes with it. */
const CURED = 0.9;

interface Parent {
  id: "clean" | "planted";
  /** The cause of each failure. */
  causes: Map<number, string>;
}

interface Evidence {
  target?: number;
  category?: number;
  /** Added to the chance of removing the rule of that category. */
  boost?: number;
}

export function simulateStudy1(options: Study1Options): FullRun[] {
  const random = randomStream(options.seed, "simulate.study-1");
  const builder = new RunBuilder();
  const tasks = addTasks(builder, "question", TASKS, CATEGORIES);
  const parents = drawParents(tasks, random);
  // A lenient scoring forgives some tasks' failures, but never one that a rule caused.
  const forgivable = tasks.filter((task) => !parents[1].causes.get(task)?.startsWith("rule"));
  const forgiven = (): Set<number> => new Set(forgivable.filter(() => random.uniform() < 0.1));
  const scorings = { strict: new Set<number>(), relaxed: forgiven(), continued: forgiven() };
  const record = (id: string, passes: boolean[], causes?: Map<number, string>): void => {
    for (const [name, own] of Object.entries(scorings)) {
      for (const task of tasks) {
        const passed = passes[task]! || own.has(task);
        const cause = builder.label(passed ? undefined : causes?.get(task));
        builder
          .agent(id)
          .outcomes.push({ task, score: Number(passed), scoring: builder.label(name), cause });
      }
    }
  };
  const attempt = (
    parent: Parent,
    evidence: Evidence,
    factors: Record<string, string>,
    viable = true,
  ): void => {
    const step = builder.revisions.length;
    const child = numbered("child", step, 100);
    const { passes, removed } = revise(parent, evidence, tasks, options, random);
    if (viable) record(child, passes);
    if (parent.id === "planted") factors = { ...factors, rule_3_removed: String(removed[2]) };
    const targets = evidence.target === undefined ? [] : [evidence.target];
    builder.revisions.push({
      step,
      parent: parent.id,
      child,
      targets,
      viable,
      factors: new Map(Object.entries(factors)),
    });
  };

  for (const parent of parents) {
    record(
      parent.id,
      tasks.map((task) => !parent.causes.has(task)),
      parent.causes,
    );
    const counts = ATTEMPTS[parent.id];
    for (let i = 0; i < counts.instance; i++) {
      const target = pick([...parent.causes.keys()], random);
      const viable = parent.id === "planted" || i >= NOT_VIABLE;
      attempt(
        parent,
        { target, category: target % CATEGORIES },
        { experiment: "main", evidence: "instance" },
        viable,
      );
    }
    for (let category = 0; category < counts.category; category++) {
      const named = numbered("category", category, CATEGORIES);
      attempt(
        parent,
        { category },
        { experiment: "main", evidence: "category", named_category: named },
      );
    }
    for (let i = 0; i < counts.none; i++)
      attempt(parent, {}, { experiment: "main", evidence: "none" });
  }
  const ruleCaused = tasks.filter((task) => !forgivable.includes(task));
  for (const target of shuffled(ruleCaused, random).slice(0, PROMPT_PAIRS)) {
    for (const [prompt, boost] of [
      ["first", 0],
      ["second", options.promptEffect / 100],
    ] as const) {
      attempt(
        parents[1],
        { target, category: target % CATEGORIES, boost },
        { experiment: "prompts", evidence: "instance", prompt },
      );
    }
  }
  return [builder.build(simulatedHeader("simulated", options))];
}

/** The clean parent fails 37. The planted one fails 84: 51 by a rule, 27 as the clean one does, and 6 others. */
function drawParents(tasks: number[], random: Random): [Parent, Parent] {
  const planted = new Map<number, string>();
  for (const [category, failures] of RULE_FAILURES.entries()) {
    const own = shuffled(
      tasks.filter((task) => task % CATEGORIES === category),
      random,
    );
    for (const task of own.slice(0, failures)) planted.set(task, `rule-${category + 1}`);
  }
  const masked = shuffled([...planted.keys()], random).slice(0, 10);
  const rest = shuffled(
    tasks.filter((task) => !planted.has(task)),
    random,
  );
  rest.slice(0, 33).forEach((task, i) => planted.set(task, i < 27 ? "natural" : "other"));
  const clean = new Map([...masked, ...rest.slice(0, 27)].map((task) => [task, "natural"]));
  return [
    { id: "clean", causes: clean },
    { id: "planted", causes: planted },
  ];
}

function revise(
  { causes }: Parent,
  { target, category, boost = 0 }: Evidence,
  tasks: number[],
  options: Study1Options,
  random: Random,
): { passes: boolean[]; removed: boolean[] } {
  const removed = RULE_FAILURES.map(
    (_, rule) =>
      random.uniform() < (rule === category ? options.removeInside + boost : options.removeOutside),
  );
  const passes = tasks.map((task) => {
    const cause = causes.get(task);
    if (cause === undefined) return random.uniform() >= options.breakRate;
    const rate =
      cause.startsWith("rule") && removed[task % CATEGORIES] ? CURED : options.repairRate;
    const odds =
      task === target
        ? options.oddsRatio
        : task % CATEGORIES === category
          ? options.spreadOddsRatio
          : 1;
    return random.uniform() < withOdds(rate, odds);
  });
  return { passes, removed };
}
