// The files that a release wrote, and those that it read, still open whole.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import * as library from "../../src/index.js";
import { copyOfFiles, FIXTURES, offeredBy, RELEASES } from "./releases.js";
import { lost, namesInFolder, readJson } from "./surface.js";

/** Values that another way of resampling may move. The audit compares those, within their error. */
const RESAMPLED = /interval|band|\.spread\.(.*\.)?(p|monteCarloError)$/i;

/** Every number in a value, by its path. */
function numbersIn(value: unknown, path = "$"): [string, number][] {
  if (typeof value === "number") return [[path, value]];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, part]) => numbersIn(part, `${path}.${key}`));
}

/** An odds ratio in points, which the first release gave on another scale. The audit lists these. */
const CORRECTED = /\.(upperBound|detectable)\.points$/;

/** Machines may differ in a function's last digits, so the numbers need only be close. */
function expectSameNumbers(found: unknown, stored: unknown): void {
  const exact = numbersIn(stored).filter(
    ([path]) => !RESAMPLED.test(path) && !CORRECTED.test(path),
  );
  expect(exact).not.toEqual([]);
  const expected = exact.map(([path, number]) => [path, expect.closeTo(number, 8) as unknown]);
  expect(Object.fromEntries(numbersIn(found))).toMatchObject(Object.fromEntries(expected));
}

describe.each(RELEASES)("%s", (release) => {
  const offered = offeredBy(release);
  const storedResults = () => readJson<library.Results>(FIXTURES, release, "files/results.json");

  test("the plan keeps its hash, and gives the same numbers from the tables", async () => {
    const plan = await library.loadPlan(join(copyOfFiles(release), "plan.yaml"));
    const rerun = await library.runPlan(plan);
    const { runs, pooled, cells } = storedResults();
    expect(rerun.provenance?.planHash).toBe(offered.planHash);
    expectSameNumbers(rerun, { runs, pooled, cells });
  });

  test("the counts give the same test", async () => {
    const { pooled } = await library.analyze(join(copyOfFiles(release), "counts.csv"));
    const stored = storedResults().pooled.directedness;
    if (stored.reason !== undefined) throw new Error(stored.reason);
    const { eligible, targets, repaired, expected, p, eValue } = stored;
    expectSameNumbers(pooled.directedness, { eligible, targets, repaired, expected, p, eValue });
  });

  test("the lock audits, and the results reproduce with the same labels", async () => {
    const copy = copyOfFiles(release);
    const stored = storedResults();
    // An audit allows for added keys only between releases, and this build may not have its own number yet.
    stored.tool.version += "+recorded";
    const results = join(copy, "results.json");
    writeFileSync(results, JSON.stringify(stored));
    const options = { results, expect: offered.planHash };
    const audit = await library.auditPlan(join(copy, "plan.yaml"), options);

    expect(audit.checks.flatMap((check) => check.discrepancies)).toEqual([]);
    expect(audit.passed).toBe(true);
    // Only the report's pages go unchecked, since they aren't kept.
    expect(audit.checks.filter((check) => check.skipped)).toHaveLength(1);
    const labelled = [...(stored.hypotheses ?? []), ...stored.analyses];
    expect(audit.results).toMatchObject(labelled.map(({ id, status }) => ({ id, status })));
  });

  test("the lock of a plan that takes every default audits", async () => {
    const audit = await library.auditPlan(join(copyOfFiles(release), "bare.yaml"));
    expect(audit.checks.flatMap((check) => check.discrepancies)).toEqual([]);
    expect(audit.passed).toBe(true);
  });

  test("the claims get the same verdicts", async () => {
    const { numbers } = await library.checkClaims(join(copyOfFiles(release), "claims.yaml"));
    expect(numbers.map(({ verdict }) => verdict)).toEqual(offered.verdicts);
  });

  test("the results load whole, and redraw with the same files and macros", async () => {
    const copy = copyOfFiles(release);
    const results = await library.loadResults(join(copy, "results.json"));
    expect(results).toMatchObject(storedResults());
    await library.writeReport(results, join(copy, "report"));
    const { files, macros } = namesInFolder(join(copy, "report"));
    expect.soft(lost(offered.report.files, files)).toEqual([]);
    expect(lost(offered.report.macros, macros)).toEqual([]);
  });
});
