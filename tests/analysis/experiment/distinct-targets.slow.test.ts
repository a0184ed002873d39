// What drawing without replacement, and crossing factors, do to the test of directedness.
import { expect, test } from "vitest";
import { assign, runPlan, type AssignOptions } from "../../../src/index.js";
import { randomStream } from "../../../src/stats/random.js";
import { freshPath, read } from "../../support/files.js";

const STUDIES = Number(process.env.STUDIES ?? 400);

interface World {
  pool: number;
  choices: Partial<AssignOptions>;
  /** The chance that the child of a row repairs a task, which ignores the row's target. */
  chance: (task: number, row: number) => number;
}

async function rejects({ pool, choices, chance }: World, seed: number): Promise<boolean> {
  const tasks = Array.from({ length: pool }, (_, index) => `t${index}`);
  const outcomes = tasks.map((task) => ({ agent: "p", task, score: 0 }));
  const file = freshPath("sheet.csv");
  await assign({ outcomes }, file, { parents: ["p"], controls: ["none"], seed, ...choices });
  const [header, ...lines] = read(file)
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const random = randomStream(seed, "children");
  const revisions = lines.map((cells, row) => {
    // The names sort in no useful order, as hashes do.
    const child = `c${random.uniform()}`;
    for (const [index, task] of tasks.entries()) {
      outcomes.push({ agent: child, task, score: Number(random.uniform() < chance(index, row)) });
    }
    return { ...Object.fromEntries(header.map((name, column) => [name, cells[column]])), child };
  });
  const { pooled } = await runPlan({
    version: 1,
    inputs: [{ tables: { revisions, outcomes }, draw: "random" }],
    resamples: 100,
    analyses: [{ id: "main", kind: "directedness" }],
  });
  if (pooled.directedness.reason !== undefined) throw new Error(pooled.directedness.reason);
  return pooled.directedness.p <= 0.05;
}

const distinct = (units: number) => ({ units, withoutReplacement: true });
const someEasy = (task: number) => (task % 4 === 0 ? 0.85 : 0.05);

test.each<[string, World]>([
  ["tasks are alike", { pool: 40, choices: distinct(40), chance: () => 0.25 }],
  ["some tasks are easy", { pool: 40, choices: distinct(30), chance: someEasy }],
  [
    "children repair opposite halves of the smallest pool",
    { pool: 10, choices: distinct(10), chance: (task, row) => Number((task + row) % 2 === 0) },
  ],
  [
    "two children share each draw",
    { pool: 100, choices: { ...distinct(20), factors: { scope: ["a", "b"] } }, chance: someEasy },
  ],
])(
  "true nulls are rejected at most once in twenty where %s",
  async (name, world) => {
    let rejected = 0;
    for (let seed = 1; seed <= STUDIES; seed++) rejected += Number(await rejects(world, seed));
    if (process.env.STUDIES) console.log(name, rejected / STUDIES);
    expect(rejected / STUDIES).toBeLessThan(0.05 + 2.5 * Math.sqrt((0.05 * 0.95) / STUDIES));
  },
  600_000,
);
