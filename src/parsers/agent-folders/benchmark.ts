import type { Warn } from "../../model/problems.js";
import { quote } from "../../model/text.js";

export interface Benchmark {
  /** SWE-bench never draws an empty patch as a target; Polyglot does. */
  drawsEmptyPatches: boolean;
  categoryOf(task: string): string | undefined;
}

const SWE_BENCH_ID = /^(.+__.+)-\d+$/;
// A final number marks a SWE-bench id whose owner is a language, such as python__mypy-1234.
const POLYGLOT_ID = /^(cpp|go|java|javascript|python|rust)__(?!.*-\d+$)/;

/** `django__django` for `django__django-10880`. Undefined for an id that is not SWE-bench's. */
export function repositoryOf(task: string): string | undefined {
  return SWE_BENCH_ID.exec(task)?.[1];
}

/** Tells the benchmarks apart by the task ids. `polyglot` is the run's own flag, if known. */
export function detectBenchmark(
  tasks: readonly string[],
  polyglot: boolean | undefined,
  label: string,
  warn: Warn,
): Benchmark {
  const categoryOf = (task: string): string | undefined =>
    POLYGLOT_ID.exec(task)?.[1] ?? repositoryOf(task);
  if (tasks.every((task) => SWE_BENCH_ID.test(task))) {
    return { drawsEmptyPatches: false, categoryOf };
  }
  if (tasks.every((task) => POLYGLOT_ID.test(task))) return { drawsEmptyPatches: true, categoryOf };

  const example = tasks.find((task) => categoryOf(task) === undefined) ?? tasks[0]!;
  const guess = polyglot ? "in the pool" : "left out of the pool";
  warn(
    "unknown-benchmark",
    "The task ids are not all SWE-bench's or all Polyglot's, so tasks may lack a category, " +
      "and the pool is a guess unless --pool gives it. For categories, export the run and fill " +
      "in a category column of tasks.csv.",
    `${label} (such as ${quote(example)}; by default, empty patches are ${guess})`,
  );
  return { drawsEmptyPatches: polyglot ?? false, categoryOf };
}
