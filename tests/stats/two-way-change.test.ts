import fc from "fast-check";
import { expect, test } from "vitest";
import { oneChildTest, pointsTest, scoresTest } from "../../src/analysis/net-change/change-test.js";
import { twoWayChange } from "../../src/stats/two-way-change.js";
import { expectClose } from "../support/checks.js";
import { read, ROOT } from "../support/files.js";

const ORACLE = JSON.parse(read(ROOT, "tests/oracles/net-change.json"));

/** A row for each child of one parent, with null where a task was not compared. */
function changeOf(grid: (number | null)[][], repeatable = true) {
  const rows = grid.map((row, child) => ({
    parent: "p",
    child: `c${child}`,
    tasks: [...row.keys()].filter((task) => row[task] !== null),
    changes: row.filter((change) => change !== null),
    repeatable,
  }));
  return twoWayChange(rows, grid[0].length);
}

const gridOf = (children: number, tasks: number, at: (child: number, task: number) => number) =>
  Array.from({ length: children }, (_, child) =>
    Array.from({ length: tasks }, (_, task) => at(child, task)),
  );

test("the clustered variance, interval and p are R's", () => {
  for (const expected of ORACLE.clustered) {
    const change = changeOf(expected.changes);
    expectClose([change.mean, change.clusteredVariance], [expected.mean, expected.variance]);
    expect(change.df).toBe(expected.df);
    const { interval, p, upperBound } = pointsTest(change);
    expectClose(
      [interval, p, upperBound],
      [expected.interval, expected.p, expected.upperBound],
      1e-6,
    );
  }
});

test("one child's scores get R's paired t-test", () => {
  const { changes, interval, p } = ORACLE.oneChild;
  const paired = scoresTest(changeOf([changes]));
  expectClose([paired.interval, paired.p], [interval, p], 1e-6);
});

test("one child's passes get Tango's limits, as R finds them numerically", () => {
  for (const { counts, interval, upperBound } of ORACLE.limits) {
    const [repaired, broken, tasks] = counts;
    const paired = oneChildTest(repaired, broken, tasks);
    expectClose(paired.interval, [100 * interval[0], 100 * interval[1]], 1e-5);
    expectClose(paired.upperBound, 100 * upperBound, 1e-5);
  }
});

test("by enumeration, one child's interval covers, and excludes 0 only if McNemar's p does", () => {
  const tasks = 25;
  const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));
  const tables = gridOf(tasks + 1, tasks + 1, () => 0)
    .flatMap((row, up) => row.map((_, down) => ({ up, down, same: tasks - up - down })))
    .filter(({ same }) => same >= 0)
    .map((table) => ({ ...table, ...oneChildTest(table.up, table.down, tasks) }));
  for (const { interval, p } of tables) {
    if (interval[0] > 0 || interval[1] < 0) expect(p).toBeLessThanOrEqual(0.05);
  }
  for (const repair of [0, 0.02, 0.1, 0.3, 0.6]) {
    for (const breakage of [0, 0.05, 0.3]) {
      const truth = 100 * (repair - breakage);
      let coverage = 0;
      for (const { up, down, same, interval } of tables) {
        if (truth < interval[0] || truth > interval[1]) continue;
        const ways = factorial(tasks) / (factorial(up) * factorial(down) * factorial(same));
        coverage += ways * repair ** up * breakage ** down * (1 - repair - breakage) ** same;
      }
      expect(coverage).toBeGreaterThanOrEqual(0.95);
    }
  }
});

test("a few changed tasks are no more significant than their signs", () => {
  // Five coins that fall the same way have an exact p of 0.0625.
  const fiveRepairs = gridOf(40, 60, (child, task) => (child === task && task < 5 ? 100 : 0));
  expect(pointsTest(changeOf(fiveRepairs)).p).toBeGreaterThan(0.05);
});

test("a parent with no fluke doesn't make its children's flukes a loss, unless scores repeat", () => {
  const oneBreakEach = gridOf(40, 60, (child, task) => (child === task ? -100 : 0));
  const noisy = changeOf(oneBreakEach, false);
  expectClose(noisy.luckVariance, (100 / 60) ** 2 / 2);
  expect(pointsTest(noisy).p).toBeGreaterThan(0.05);
  expect(pointsTest(changeOf(oneBreakEach)).p).toBeLessThan(0.001);
});

test("changes that don't vary, or are all on one task, give no interval", () => {
  expect(scoresTest(changeOf(gridOf(7, 9, () => 0.1)))).toEqual({});
  expect(scoresTest(changeOf(gridOf(7, 9, () => 0)))).toEqual({ p: 1 });
  expect(scoresTest(changeOf(gridOf(7, 1, (child) => child)))).toEqual({});
});

test("plainly skewed scores lengthen the skewed side alone, by Johnson's term", () => {
  const values = gridOf(1, 30, (_, task) => Math.exp(task / 3) / 1000);
  const change = changeOf(values);
  const plain = pointsTest(change).interval;
  const skewed = scoresTest(change).interval;
  const cubes = values[0].reduce((sum, value) => sum + ((value - change.mean) / 30) ** 3, 0);
  const t = 2.04522964;
  expect(skewed[0]).toBe(plain[0]);
  expectClose(
    skewed[1] - plain[1],
    ((cubes / change.clusteredVariance) * (2 * t * t + 1)) / 6,
    1e-6,
  );
});

test("p agrees with the interval, and neither scale nor sign changes it", () => {
  const value = fc.integer({ min: -6, max: 9 }).map((root) => root ** 3 / 7);
  const row = fc.array(value, { minLength: 14, maxLength: 14 });
  const property = fc.property(fc.array(row, { minLength: 1, maxLength: 12 }), (grid) => {
    const { interval, p } = scoresTest(changeOf(grid, false));
    fc.pre(interval !== undefined);
    expect(interval[0] > 0 || interval[1] < 0).toBe(p < 0.05);
    for (const factor of [-1e-6, 1e6]) {
      const scaled = grid.map((changes) => changes.map((change) => factor * change));
      expectClose(scoresTest(changeOf(scaled, false)).p, p, 1e-6);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
