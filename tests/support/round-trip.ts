import { join } from "node:path";
import { expect } from "vitest";
import { analyze, exportTables, type Results } from "../../src/index.js";
import { countsOf } from "../../src/analysis/directedness/counts-file.view.js";
import { numbersOf } from "./checks.js";
import { folder, freshPath } from "./files.js";

const testsOf = ({ runs, pooled }: Results) =>
  [...runs, pooled].map(({ run, draw, directedness }) => ({
    run,
    draw,
    ...directedness,
    excluded: undefined,
  }));

/** Analyses an input, and checks that its export and its counts give the same. */
export async function expectRoundTrips(path: string, options = {}, more = {}) {
  const tables = freshPath();
  const source = await analyze(path, { ...options, ...more });
  await exportTables(path, tables, options);
  expect(numbersOf(await analyze(tables, more))).toEqual(numbersOf(source));
  if (source.pooled.directedness.eligible) {
    const counts = join(folder({ "counts.csv": countsOf(source) }), "counts.csv");
    expect(testsOf(await analyze(counts))).toEqual(testsOf(source));
  }
  return source;
}
