// A simulated study with everything that makes grading hard, and ids that R likes to misread.
import { csvLine, type Value } from "../../../src/io/write-csv.js";
import { randomStream } from "../../../src/stats/random.js";
import type { Tree } from "../../support/files.js";

export const CODE = '"); stop("ran"); ("\\';
export const ARMS = ["NA", "é 😀"];
export const FACTOR = "größe";

const RUNS = ["007", "TRUE"];
const ODD_IDS = [
  "007",
  "7",
  "NA",
  "TRUE",
  "T",
  "任务",
  "=1+1",
  "'=1+1",
  "#N/A",
  'a "b", c',
  "x\\n",
];
const TASKS = [...ODD_IDS, ...Array.from({ length: 25 }, (_, index) => `t${index}`)];
const TRAINING_TASKS = 22;

const csv = (rows: Value[][]): string => rows.map(csvLine).join("");

/** Two runs, each with `pairs` pairs of children. Its scoring "graded" has partial credit. */
export function messyStudy(seed: number, pairs = 9): Tree {
  const random = randomStream(seed, "messy study");
  const below = (limit: number): number => Math.floor(random.uniform() * limit);
  const chance = (p: number): boolean => random.uniform() < p;
  const pick = <Item>(items: readonly Item[]): Item => items[below(items.length)]!;
  const outcomes: Value[][] = [
    ["run", "agent", "task", "scoring", "repeat", "score", "mode", "cause", "weight"],
  ];
  const revisions: Value[][] = [
    ["run", "step", "parent", "child", "target", "shown", "goal", "viable"].concat([
      "arm",
      "pair",
      FACTOR,
      "dose",
    ]),
  ];

  // Targets drawn from all tasks would seldom be eligible.
  const failuresOf = new Map<string, number[]>();

  function evaluate(run: string, agent: string, skill: number): void {
    failuresOf.set(agent, []);
    for (const task of TASKS.filter(() => chance(0.92))) {
      const cause = chance(0.2) ? "überlauf" : undefined;
      const weight = chance(0.3) ? pick([0, 2, 3]) : undefined;
      const repeats = pick([1, 1, 2, 3]);
      for (const scoring of ["strict", "graded"]) {
        for (let repeat = 1; repeat <= repeats; repeat++) {
          const failure = scoring === "graded" ? pick([0, 0.25, 0.5, 0.75]) : 0;
          const score = chance(skill) ? 1 : failure;
          const mode =
            score === 0 ? pick(["error", "empty-patch", undefined, undefined]) : undefined;
          const index = TASKS.indexOf(task);
          if (score < 0.5 && index < TRAINING_TASKS) failuresOf.get(agent)!.push(index);
          outcomes.push([run, agent, task, scoring, repeat, score, mode, cause, weight]);
        }
      }
    }
  }

  for (const run of RUNS) {
    const parents = ["NA"];
    evaluate(run, "NA", 0.35);
    for (let pair = 1; pair <= pairs; pair++) {
      const parent = pick(parents);
      const size = chance(0.95) ? pick([CODE, "FALSE"]) : undefined;
      for (const [index, arm] of [...ARMS, ...(chance(0.3) ? [ARMS[0]] : [])].entries()) {
        const child = `0${pair}${index}`;
        const drawn = Array.from({ length: pick([1, 1, 1, 3]) }, () =>
          pick(failuresOf.get(parent)!),
        );
        const targets = [...new Set(drawn)].map((task) => TASKS[task]).join("|");
        const shown = chance(0.1) ? TASKS[TRAINING_TASKS - 1] : undefined;
        const goal = chance(0.05) ? "be brief" : undefined;
        const viable = chance(0.85);
        const factors = [arm, pair, size, pick(["1.0", "2.0"])];
        const aim = goal ? [undefined, undefined] : [targets, shown];
        revisions.push([run, pair, parent, child, ...aim, goal, viable, ...factors]);
        if (viable || chance(0.5)) evaluate(run, child, index === 1 ? 0.5 : 0.35);
        if (viable) parents.push(child);
      }
    }
  }

  const tasks = TASKS.map((task, index) => [
    task,
    index < TRAINING_TASKS ? "train" : pick(["test", "test", "test", undefined]),
    ["bug", "NA", "rule", undefined][index % 4],
  ]);
  return {
    "runs.csv": csv([["run", "draw", "simulated"], ...RUNS.map((run) => [run, "random", true])]),
    "revisions.csv": csv(revisions),
    "outcomes.csv": csv(outcomes),
    "tasks.csv": csv([["task", "split", "cause"], ...tasks]),
  };
}
