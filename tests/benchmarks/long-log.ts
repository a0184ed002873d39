// A gigabyte of Darwinian Evolver's results.jsonl, whose last line alone is over 90 MB.
import { appendFileSync, mkdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { randomStream, type Random } from "../../src/stats/random.js";
import { measureOnce, type Bench } from "./measure.js";
import { printAimed, printFigure } from "./print.js";

const ITERATIONS = 20;
const CHILDREN = 100;
const TASKS = 50;
const PROMPT = 'A line of "text" {with braces}.\n'.repeat(1300);

function entryOf(index: number, parent: number | undefined, random: Random): string {
  // Every organism fails the first task, so that it can be any child's target.
  const cases = Array.from({ length: TASKS }, (_, task) => ({ data_point_id: `t${task}` }));
  const failures = cases.filter((_, task) => task === 0 || random.uniform() < 0.5);
  return JSON.stringify({
    organism: {
      id: `o${index}`,
      parent_id: parent === undefined ? null : `o${parent}`,
      from_failure_cases: cases.slice(0, 1),
      prompt: PROMPT,
    },
    evaluation_result: { score: 1 - failures.length / TASKS, trainable_failure_cases: failures },
  });
}

/** Writes an organism at a time, because a child process's peak memory can count what its parent held. */
function writeLog(file: string): void {
  for (let iteration = 0; iteration <= ITERATIONS; iteration++) {
    const random = randomStream(1, "long log");
    appendFileSync(file, `{"iteration": ${iteration}, "population": {"organisms": [`);
    appendFileSync(file, entryOf(0, undefined, random));
    for (let index = 1; index <= iteration * CHILDREN; index++) {
      appendFileSync(file, `, ${entryOf(index, Math.max(0, index - CHILDREN), random)}`);
    }
    appendFileSync(file, "]}}\n");
  }
}

export function benchLongLog(bench: Bench): void {
  const folder = join(bench.scratch, "long-log");
  const file = join(folder, "results.jsonl");
  mkdirSync(folder);
  writeLog(file);
  printFigure("A results.jsonl of 2,000 simulated organisms", statSync(file).size / 1e6, "MB");
  const { seconds, megabytes } = measureOnce(bench, ["analyze", folder]);
  printFigure("  analyze, CPU time", seconds, "s");
  printAimed("  peak memory", megabytes, "MB", { most: 300 });
  rmSync(folder, { recursive: true });
}
