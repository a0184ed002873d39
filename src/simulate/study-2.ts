// The design of Study 2 in He (2026): its sizes are the paper's, and its effects are ours to set.
// Effects add to chances, so each contrast's true value among viable children is the option itself.
import { SEED, type Settled } from "../model/options.js";
import type { FullRun } from "../model/run.js";
import { randomStream } from "../stats/random.js";
import { numbered, pick, simulatedHeader } from "./parts.js";
import { chanceOption, countOption, pointsOption } from "./setting-options.js";
import { World, type Agent, type Setting } from "./study-2-world.js";

/** Every effect is in points. */
export const STUDY_2_OPTIONS = {
  /** H1: target repair when the target is shown, against another failure of its category. */
  targetEffect: pointsOption(-10, 40, 15, "true H1, in points of target repair"),
  /** H2: held-out breakage of a whole rewrite, against an edit of one module. */
  breakageEffect: pointsOption(-5, 20, 2, "true H2, in points of held-out breakage"),
  /** H3: the held-out gain that showing the target adds to an edit of one module alone. */
  interactionEffect: pointsOption(-2, 10, 0, "true H3, in points of held-out net change"),
  /** Held-out repair of a planted cause, when the failure shown has that cause. */
  causeEffect: pointsOption(0, 50, 20, "points of held-out repair for a cause that was shown"),
  /** The final held-out gain of the trajectories labelled gepa, against the whole-rewrite loop's. */
  gepaEffect: pointsOption(
    0,
    10,
    0,
    "points by which the gepa trajectories beat the whole-rewrite loop",
  ),
  viableRate: chanceOption(0.95, "chance that an attempt makes a working child"),
  trajectories: countOption(0, 100, 8, "runs of each loop from each parent"),
  seed: SEED,
};

type Study2Options = Settled<typeof STUDY_2_OPTIONS>;

const A = { sizes: [180, 180, 240], causes: ["rule"], methods: true } satisfies Partial<Setting>;
const SETTINGS: Setting[] = [
  { name: "A1", combinations: 40, ...A },
  { name: "A2", combinations: 41, ...A },
  {
    name: "B",
    combinations: 60,
    sizes: [120, 120, 180],
    causes: ["bug-1", "bug-2", "bug-3"],
    methods: false,
  },
];
const CELLS = [
  ["shown", "whole"],
  ["same-category", "whole"],
  ["other-category", "whole"],
  ["shown", "module"],
  ["same-category", "module"],
] as [feedback: string, scope: string][];
const METHODS = [
  "whole",
  "random-module",
  "chosen-module",
  "category-module",
  "screened-whole",
  "screened-local",
];
const LOOPS = ["whole-loop", "local-loop", "gepa"];
const STEPS = 8;
const TRIES = 3;

interface Combination {
  parent: Agent;
  target: number;
  factors: Record<string, string>;
}

export function simulateStudy2(options: Study2Options): FullRun[] {
  return SETTINGS.map((setting, index) => {
    const random = randomStream(options.seed, `simulate.study-2.${setting.name}`);
    const world = new World(setting, random);
    for (const parent of world.parents) {
      runCombinations(world, setting, parent, options);
      if (setting.methods) runLoops(world, setting, parent, options);
    }
    return world.builder.build(simulatedHeader(`simulated-${index + 1}`, options));
  });
}

function runCombinations(
  world: World,
  setting: Setting,
  parent: Agent,
  options: Study2Options,
): void {
  const pool = world.development.filter((task) => !parent.passes[task]);
  // Targets differ in how easily they yield, which is why tests must keep a target's units together.
  const ease = new Map(pool.map((task) => [task, world.random.uniform()]));
  for (let i = 0; i < setting.combinations; i++) {
    const factors = {
      setting: setting.name,
      combination: numbered(parent.id, i, setting.combinations),
    };
    const combination = { parent, target: pick(pool, world.random), factors };
    factorial(world, combination, pool, ease.get(combination.target)!, options);
    if (setting.methods) singleSteps(world, combination, options);
  }
}

function runLoops(world: World, setting: Setting, parent: Agent, options: Study2Options): void {
  for (const method of LOOPS) {
    for (let i = 0; i < options.trajectories; i++) {
      const trajectory = numbered(`${parent.id}-${method}`, i, options.trajectories);
      const factors = { setting: setting.name, experiment: "loop", method, trajectory };
      loop(world, parent, factors, options);
    }
  }
}

function factorial(
  world: World,
  { parent, target, factors }: Combination,
  pool: number[],
  ease: number,
  options: Study2Options,
): void {
  const others = pool.filter((task) => task !== target);
  const isNear = (task: number): boolean => world.categoryOf(task) === world.categoryOf(target);
  const near = others.filter(isNear);
  const controls: Record<string, number | undefined> = {
    "same-category": pick(near.length > 0 ? near : others, world.random),
    "other-category": pick(
      others.filter((task) => !isNear(task)),
      world.random,
    ),
  };
  for (const [feedback, scope] of CELLS) {
    const shown = controls[feedback] ?? target;
    const lift = feedback === "shown" ? (options.targetEffect / 100) * (0.5 + ease) : 0;
    const child = world.revise(parent, {
      target: { task: target, repair: 0.2 + 0.2 * ease + lift },
      breakage: scope === "whole" ? options.breakageEffect / 100 : 0,
      gain: feedback === "shown" && scope === "module" ? options.interactionEffect / 100 : 0,
      cause: { name: world.causeOf(parent, shown), repair: options.causeEffect / 100 },
    });
    const viable = world.random.uniform() < options.viableRate;
    if (viable) world.evaluate(child, [...world.development, ...world.test]);
    world.record(
      parent,
      child,
      { targets: [target], shown: [shown], viable },
      { ...factors, experiment: "factorial", feedback, scope },
    );
  }
}

/** A screened method tries again while its validation score falls, and then gives up. */
function singleSteps(
  world: World,
  { parent, target, factors }: Combination,
  options: Study2Options,
): void {
  for (const method of METHODS) {
    const edit = { breakage: method.endsWith("whole") ? options.breakageEffect / 100 : 0 };
    const screened = method.startsWith("screened");
    const tries = Array.from({ length: screened ? TRIES : 1 }, () => world.revise(parent, edit));
    const child = tries.find((candidate) => !screened || holdsUp(world, candidate, parent));
    if (child) world.evaluate(child, [target, ...world.test]);
    world.record(
      parent,
      child ?? tries[0]!,
      { targets: [target], viable: !!child },
      { ...factors, experiment: "single-step", method },
    );
  }
}

/** The trajectories labelled gepa are the whole-rewrite loop with a bonus, and no model of GEPA. */
function loop(
  world: World,
  start: Agent,
  factors: Record<string, string>,
  options: Study2Options,
): void {
  const breakage = factors.method === "local-loop" ? 0 : options.breakageEffect / 100;
  let current = start;
  for (let step = 0; step < STEPS; step++) {
    const child = world.revise(current, { breakage });
    const kept = holdsUp(world, child, current);
    world.evaluate(child, world.validation);
    world.record(current, child, { kept }, factors);
    if (kept) current = child;
  }
  if (current === start) return;
  const bonus = factors.method === "gepa" ? world.repairFor(current, options.gepaEffect / 100) : 0;
  for (const task of world.test) current.passes[task] ||= world.random.uniform() < bonus;
  world.evaluate(current, world.test);
}

function holdsUp(world: World, child: Agent, parent: Agent): boolean {
  return world.score(child, world.validation) >= world.score(parent, world.validation);
}
