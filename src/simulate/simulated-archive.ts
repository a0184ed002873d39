import { checkLimit } from "../model/limits.js";
import { SEED, type Settled } from "../model/options.js";
import { RunBuilder } from "../model/run-builder.js";
import type { FullRun } from "../model/run.js";
import { randomStream, type Random } from "../stats/random.js";
import { WeightTree } from "../stats/weight-tree.js";
import { addTasks, numbered, oddsFactor, pick, simulatedHeader, withOdds } from "./parts.js";
import { chanceOption, countOption, ratioOption } from "./setting-options.js";

/** The design and the true effects of a simulated archive. */
export const ARCHIVE_OPTIONS = {
  /** Multiplies the odds that the target is repaired. 1 is no directedness. */
  oddsRatio: ratioOption(1, "true odds ratio of repair for the target"),
  /** Multiplies the odds for the other failures of the target's category. 1 is no spread. */
  spreadOddsRatio: ratioOption(1, "true odds ratio for the rest of the target's category"),
  repairRate: chanceOption(0.1, "chance that any other failure is repaired"),
  breakRate: chanceOption(0.1, "chance that a pass is broken"),
  /** The chance that an attempt makes a working child. Only those are evaluated. */
  viableRate: chanceOption(0.7, "chance that an attempt makes a working child"),
  runs: countOption(1, 1000, 1, "number of runs"),
  attempts: countOption(1, 100_000, 80, "attempts in each run"),
  tasks: countOption(2, 100_000, 60, "number of tasks"),
  categories: countOption(1, 1000, 4, "number of task categories"),
  seed: SEED,
};

type ArchiveOptions = Settled<typeof ARCHIVE_OPTIONS>;

const FIRST_PASS_RATE = 0.3;

interface Member {
  id: string;
  passes: boolean[];
  /** DGM's preference for a high score. */
  appeal: number;
  children: number;
}

/** Archives that grow by DGM's parent rule, with random targets and noiseless evaluation. */
export function simulateArchive(options: ArchiveOptions): FullRun[] {
  checkLimit("outcomes", options.runs * options.attempts * options.tasks, "simulate");
  return Array.from({ length: options.runs }, (_, index) => {
    const name = options.runs === 1 ? "simulated" : numbered("simulated", index, options.runs);
    return simulateRun(name, options, randomStream(options.seed, `simulate.archive.${index}`));
  });
}

function simulateRun(name: string, options: ArchiveOptions, random: Random): FullRun {
  const builder = new RunBuilder();
  addTasks(builder, "task", options.tasks, options.categories);
  const archive: Member[] = [];
  const weights = new WeightTree(1 + options.attempts);
  const weigh = (index: number): void => {
    const { appeal, children } = archive[index]!;
    weights.set(index, appeal / (1 + children));
  };
  const admit = (id: string, passes: boolean[]): void => {
    const { outcomes } = builder.agent(id);
    passes.forEach((passed, task) => outcomes.push({ task, score: Number(passed) }));
    const score = passes.filter(Boolean).length / passes.length;
    archive.push({ id, passes, appeal: 1 / (1 + Math.exp(-10 * (score - 0.5))), children: 0 });
    weigh(archive.length - 1);
  };

  admit(
    "initial",
    builder.tasks.map(() => random.uniform() < FIRST_PASS_RATE),
  );
  for (let step = 0; step < options.attempts; step++) {
    const parentIndex = weights.indexAt(random.uniform());
    const parent = archive[parentIndex]!;
    const pool = parent.passes.flatMap((passed, task) => (passed ? [] : [task]));
    const target = pool.length > 0 ? pick(pool, random) : undefined;
    const child = numbered("agent", step, options.attempts);
    const viable = random.uniform() < options.viableRate;
    const targets = target === undefined ? [] : [target];
    builder.revisions.push({ step, parent: parent.id, child, targets, viable, kept: viable });
    if (!viable) continue;
    parent.children++;
    weigh(parentIndex);
    admit(child, revise(parent.passes, target, options, random));
  }
  return builder.build({ ...simulatedHeader(name, options), parentRule: "score_child_prop" });
}

function revise(
  passes: readonly boolean[],
  target: number | undefined,
  options: ArchiveOptions,
  random: Random,
): boolean[] {
  const { repairRate, breakRate, categories } = options;
  return passes.map((passed, task) => {
    if (passed) return random.uniform() >= breakRate;
    const sameCategory = task % categories === target! % categories;
    const boost = oddsFactor(task === target, sameCategory, options);
    return random.uniform() < withOdds(repairRate, boost);
  });
}
