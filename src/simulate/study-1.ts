// The design of Study 1 in He (2026): its sizes are the paper's, and its effects are ours to set.
import { SEED, type Settled } from "../model/options.js";
import { RunBuilder } from "../model/run-builder.js";
import type { FullRun } from "../model/run.js";
import { randomStream, type Random } from "../stats/random.js";
import {
  addTasks,
  numbered,
  oddsFactor,
  pick,
  shuffled,
  simulatedHeader,
  withOdds,
} from "./parts.js";
import { chanceOption, pointsOption, ratioOption } from "./setting-options.js";

export const STUDY_1_OPTIONS = {
  /** Multiplies the odds that the target is repaired. */
  oddsRatio: ratioOption(3, "true odds ratio of repair for the target"),
  /** Multiplies the odds for the other failures of the evidence's category. */
  spreadOddsRatio: ratioOption(1.5, "true odds ratio for the rest of the target's category"),
  repairRate: chanceOption(0.1, "chance that any other failure is repaired"),
  breakRate: chanceOption(0.1, "chance that a pass is broken"),
  /** The chance that a child removes a rule, with evidence inside its category and without. */
  removeInside: chanceOption(0.5, "chance of removing a rule, given evidence from its category"),
  removeOutside: chanceOption(0.1, "chance of removing a rule otherwise"),
  /** Points that the second editor prompt adds to `removeInside`. */
  promptEffect: pointsOption(
    -100,
    100,
    25,
    "points that the second prompt adds to the first chance",
  ),
  seed: SEED,
};

type Study1Options = Settled<typeof STUDY_1_OPTIONS>;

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
const FORGIVEN_SHARE = 0.1;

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

/** What every step of one simulated study shares. */
interface Study {
  options: Study1Options;
  random: Random;
  builder: RunBuilder;
  tasks: number[];
  /** For each scoring, the tasks whose failures it forgives. */
  forgiven: Record<string, Set<number>>;
}

export function simulateStudy1(options: Study1Options): FullRun[] {
  const random = randomStream(options.seed, "simulate.study-1");
  const builder = new RunBuilder();
  const tasks = addTasks(builder, "question", TASKS, CATEGORIES);
  const { clean, planted } = drawParents(tasks, random);

  // A lenient scoring forgives some tasks' failures, but never one that a rule caused.
  const ruleCaused = tasks.filter((task) => planted.causes.get(task)?.startsWith("rule"));
  const forgivable = tasks.filter((task) => !ruleCaused.includes(task));
  const drawForgiven = (): Set<number> =>
    new Set(forgivable.filter(() => random.uniform() < FORGIVEN_SHARE));
  const forgiven = {
    strict: new Set<number>(),
    relaxed: drawForgiven(),
    continued: drawForgiven(),
  };

  const study = { options, random, builder, tasks, forgiven };
  runMainExperiment(study, clean);
  runMainExperiment(study, planted);
  runPromptExperiment(study, planted, shuffled(ruleCaused, random).slice(0, PROMPT_PAIRS));
  return [builder.build(simulatedHeader("simulated", options))];
}

/** The editor is shown one failure, the name of a category, or nothing. */
function runMainExperiment(study: Study, parent: Parent): void {
  const parentPasses = study.tasks.map((task) => !parent.causes.has(task));
  recordOutcomes(study, parent.id, parentPasses, parent.causes);
  const attempts = ATTEMPTS[parent.id];
  for (let i = 0; i < attempts.instance; i++) {
    const target = pick([...parent.causes.keys()], study.random);
    const viable = parent.id === "planted" || i >= NOT_VIABLE;
    const evidence = { target, category: target % CATEGORIES };
    attempt(study, parent, evidence, { experiment: "main", evidence: "instance" }, viable);
  }
  for (let category = 0; category < attempts.category; category++) {
    const name = numbered("category", category, CATEGORIES);
    attempt(
      study,
      parent,
      { category },
      { experiment: "main", evidence: "category", named_category: name },
    );
  }
  for (let i = 0; i < attempts.none; i++) {
    attempt(study, parent, {}, { experiment: "main", evidence: "none" });
  }
}

/** Each target is shown under both of the editor's prompts. */
function runPromptExperiment(study: Study, parent: Parent, targets: readonly number[]): void {
  const boosts = { first: 0, second: study.options.promptEffect / 100 };
  for (const target of targets) {
    for (const [prompt, boost] of Object.entries(boosts)) {
      const evidence = { target, category: target % CATEGORIES, boost };
      attempt(study, parent, evidence, { experiment: "prompts", evidence: "instance", prompt });
    }
  }
}

function attempt(
  study: Study,
  parent: Parent,
  evidence: Evidence,
  levels: Record<string, string>,
  viable = true,
): void {
  const { revisions } = study.builder;
  const step = revisions.length;
  const child = numbered("child", step, 100);
  const { passes, removed } = revise(study, parent, evidence);
  if (viable) recordOutcomes(study, child, passes);
  const factors = new Map(Object.entries(levels));
  // The third rule causes no failures, so only a factor can show that it was removed.
  if (parent.id === "planted") factors.set("rule_3_removed", String(removed[2]));
  const targets = evidence.target === undefined ? [] : [evidence.target];
  revisions.push({ step, parent: parent.id, child, targets, viable, factors });
}

function recordOutcomes(
  { builder, tasks, forgiven }: Study,
  agent: string,
  passes: readonly boolean[],
  causes?: Map<number, string>,
): void {
  const { outcomes } = builder.agent(agent);
  for (const [scoring, forgivenTasks] of Object.entries(forgiven)) {
    for (const task of tasks) {
      const passed = passes[task]! || forgivenTasks.has(task);
      const cause = builder.label(passed ? undefined : causes?.get(task));
      outcomes.push({ task, score: Number(passed), scoring: builder.label(scoring), cause });
    }
  }
}

/** The clean parent fails 37 tasks. The planted one fails 84: 51 by a rule, 27 as the clean one does, and 6 others. */
function drawParents(tasks: number[], random: Random): Record<Parent["id"], Parent> {
  const plantedCauses = new Map<number, string>();
  for (const [category, failures] of RULE_FAILURES.entries()) {
    const inCategory = tasks.filter((task) => task % CATEGORIES === category);
    for (const task of shuffled(inCategory, random).slice(0, failures)) {
      plantedCauses.set(task, `rule-${category + 1}`);
    }
  }
  const maskedByRules = shuffled([...plantedCauses.keys()], random).slice(0, 10);
  const unaffected = shuffled(
    tasks.filter((task) => !plantedCauses.has(task)),
    random,
  );
  const failedByBoth = unaffected.slice(0, 27);
  for (const task of failedByBoth) plantedCauses.set(task, "natural");
  for (const task of unaffected.slice(27, 33)) plantedCauses.set(task, "other");
  const cleanCauses = new Map([...maskedByRules, ...failedByBoth].map((task) => [task, "natural"]));
  return {
    clean: { id: "clean", causes: cleanCauses },
    planted: { id: "planted", causes: plantedCauses },
  };
}

/** A child's passes, and whether it removed each rule. */
function revise(
  { tasks, options, random }: Study,
  { causes }: Parent,
  { target, category, boost = 0 }: Evidence,
): { passes: boolean[]; removed: boolean[] } {
  const removed = RULE_FAILURES.map((_, rule) => {
    const chance = rule === category ? options.removeInside + boost : options.removeOutside;
    return random.uniform() < chance;
  });
  const passes = tasks.map((task) => {
    const cause = causes.get(task);
    if (cause === undefined) return random.uniform() >= options.breakRate;
    const ruleIsGone = cause.startsWith("rule") && removed[task % CATEGORIES];
    const factor = oddsFactor(task === target, task % CATEGORIES === category, options);
    return random.uniform() < withOdds(ruleIsGone ? CURED : options.repairRate, factor);
  });
  return { passes, removed };
}
