import { join } from "node:path";
import { expect } from "vitest";
import { analyze, exportTables, type Results } from "../../src/index.js";
import { countsOf } from "../../src/analysis/directedness/counts-file.view.js";
import { numbersOf } from "./checks.js";
import { folder, freshPath } from "./files.js";

const testsOf = ({ runs, pooled }: Results) =>
  [...runs, pooled].map(({ run, draw, directedness }) => ({
    run,
    // The counts of a run with the probe are those of its random draw.
    draw: directedness.probe ? "random" : draw,
    ...directedness,
    // These need the outcomes, which counts don't hold.
    excluded: undefined,
    amongSiblings: undefined,
    blindEvaluation: undefined,
    withinCategory: undefined,
    byCause: undefined,
    scores: undefined,
    probe: undefined,
  }));

/** Analyses an input, and checks that its export and its counts give the same numbers. */
export async function expectRoundTrips(path: string, readOptions = {}, analysisOptions = {}) {
  const tables = freshPath();
  const source = await analyze(path, { ...readOptions, ...analysisOptions });
  await exportTables(path, tables, readOptions);
  expect(numbersOf(await analyze(tables, analysisOptions))).toEqual(numbersOf(source));
  if (source.pooled.directedness.eligible) {
    const counts = join(folder({ "counts.csv": countsOf(source) }), "counts.csv");
    expect(testsOf(await analyze(counts))).toEqual(testsOf(source));
  }
  return source;
}
