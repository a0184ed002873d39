// Writes results.jsonl as Darwinian Evolver does, for made-up organisms.
import seedrandom from "seedrandom";

export interface MadeUp {
  id: string;
  parent?: string;
  merged?: string[];
  /** A failure is a task, or `task:type`. */
  shown?: string[];
  fails?: string[];
  holdout?: string[];
  score?: number;
  viable?: boolean;
  rejected?: boolean;
  prompt?: string;
  error?: string;
}

function casesOf(failures: string[] = [], error?: string) {
  return failures.map((failure) => {
    const [task, type = "default"] = failure.split(":");
    return { data_point_id: task, failure_type: type, error_message: error };
  });
}

function organismOf({ id, parent, merged, shown, prompt = "text" }: MadeUp) {
  return {
    id: `${id[0]}-${id.slice(1)}`,
    from_failure_cases: shown ? casesOf(shown) : null,
    prompt,
    parent_id: parent ?? null,
    additional_parent_ids: merged ?? null,
  };
}

export function lineOf(iteration: number, all: MadeUp[]): string {
  const rejected = all.filter((each) => each.rejected).map(organismOf);
  const organisms = all
    .filter((each) => !each.rejected)
    .map((each) => ({
      organism: organismOf(each),
      evaluation_result: {
        score: each.score ?? 0.5,
        trainable_failure_cases: casesOf(each.fails, each.error),
        holdout_failure_cases: casesOf(each.holdout),
        is_viable: each.viable ?? true,
      },
    }));
  const population = { organisms, organisms_failed_verification: rejected };
  return `${JSON.stringify({ iteration, population, verification_failures: rejected })}\n`;
}

/** Takes the organisms that each iteration added. */
export function logOf(...iterations: MadeUp[][]): string {
  return iterations.map((_, step) => lineOf(step, iterations.slice(0, step + 1).flat())).join("");
}

export const SMALL_LOG = logOf(
  [{ id: "s", fails: ["a", "b", "c"], holdout: ["h"], score: 0.6, prompt: 'CANARY "{[\\' }],
  [
    { id: "x", parent: "s", shown: ["a"], fails: ["b", "c"], score: 0.8, prompt: "CANARY two" },
    { id: "y", parent: "s", shown: ["b"], viable: false, score: 0 },
  ],
  [{ id: "z", parent: "x", shown: ["c"], fails: ["a", "c"], holdout: ["h"], score: 0.7 }],
);

export interface BlindLoop {
  verify?: boolean;
  batch?: number;
  mutators?: number;
  /** How many times as often the easy type of failure is drawn. */
  easyWeight?: number;
}

const TASKS = 60;
const ITERATIONS = 20;
/** In each iteration. */
const CHILDREN = 4;
const isEasy = (task: number) => task % 2 === 0;
const failureOf = (task: number) => `t${task}:${isEasy(task) ? "easy" : "hard"}`;

/**
 * A run whose editor ignores what it is shown. Half of its edits are good and half are bad, and
 * the average one changes nothing. Easy failures are repaired far more often than hard ones.
 */
export function blindLog(seed: number, loop: BlindLoop): string {
  const { verify = false, batch = 1, mutators = 1, easyWeight = 1 } = loop;
  const random = seedrandom.alea(`evolver ${seed}`);
  const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)]!;
  const tasks = [...Array(TASKS).keys()];
  const repairChance = (task: number) => (isEasy(task) ? 0.3 : 0.05);
  const described = (id: string, failing: number[]): MadeUp => ({
    id,
    fails: failing.map(failureOf),
    score: 1 - failing.length / TASKS,
  });

  function draw(failing: number[]): number[] {
    const first = pick(
      failing.flatMap((task) => Array<number>(isEasy(task) ? easyWeight : 1).fill(task)),
    );
    const drawn = [first];
    let rest = failing.filter((task) => task !== first && isEasy(task) === isEasy(first));
    while (drawn.length < batch && rest.length > 0) {
      drawn.push(pick(rest));
      rest = rest.filter((task) => task !== drawn.at(-1));
    }
    return drawn;
  }

  function edit(failing: number[]): number[] {
    const quality = random() < 0.5 ? 1.5 : 0.5;
    const repairs = failing.reduce((total, task) => total + repairChance(task), 0);
    const breakChance = ((2 - quality) * repairs) / (TASKS - failing.length);
    return tasks.filter((task) =>
      failing.includes(task) ? random() >= quality * repairChance(task) : random() < breakChance,
    );
  }

  const population = [{ id: "seed", failing: tasks.slice(0, TASKS / 2) }];
  const all = [described("seed", population[0]!.failing)];
  let log = lineOf(0, all);
  for (let iteration = 1; iteration <= ITERATIONS; iteration++) {
    const able = population.filter(({ failing }) => failing.length > 0 && failing.length < 45);
    for (const parent of Array.from({ length: CHILDREN / mutators }, () => pick(able))) {
      const shown = draw(parent.failing);
      for (let mutator = 0; mutator < mutators; mutator++) {
        const id = random().toString(16).slice(2);
        const failing = edit(parent.failing);
        const rejected = verify && shown.every((task) => failing.includes(task));
        all.push({
          ...described(id, failing),
          parent: parent.id,
          shown: shown.map(failureOf),
          rejected,
        });
        if (!rejected) population.push({ id, failing });
      }
    }
    log += lineOf(iteration, all);
  }
  return log;
}
