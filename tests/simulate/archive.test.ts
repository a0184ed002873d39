import { expect, test } from "vitest";
import { analyze, simulate } from "../../src/index.js";
import { withDefaults } from "../../src/model/options.js";
import { WarningLog } from "../../src/model/warning-log.js";
import { resultsOf } from "../../src/analysis/run-analyses.js";
import { Dataset } from "../../src/engine/dataset.js";
import { ARCHIVE_OPTIONS, simulateArchive } from "../../src/simulate/simulated-archive.js";
import { warning } from "../support/checks.js";
import { freshPath, readTree } from "../support/files.js";

function study(options) {
  const runs = simulateArchive(withDefaults(options, ARCHIVE_OPTIONS));
  const data = { runs: runs.map((run) => ({ run, input: {} })) };
  return resultsOf({}, new Dataset(data, { resamples: 200 }, new WarningLog()));
}

test.each([0.5, 1, 4])("a true odds ratio of %d is recovered, with no spread", (oddsRatio) => {
  const { directedness, spread } = study({ oddsRatio, attempts: 400, runs: 10 }).pooled;
  const [low, high] = directedness.oddsRatioInterval;
  const standardError = Math.log(high / low) / (2 * 1.96);
  expect(standardError).toBeLessThan(0.1);
  expect(Math.abs(Math.log(directedness.conditionalOddsRatio / oddsRatio))).toBeLessThan(
    3.5 * standardError,
  );
  expect(Math.abs(spread.difference)).toBeLessThan(0.01);
});

test("planted spread and breakage are recovered", () => {
  const { spread, netChange } = study({
    spreadOddsRatio: 3,
    breakRate: 0.2,
    attempts: 400,
    runs: 5,
  }).pooled;
  // Odds of 1/9, tripled, are a rate of 0.25.
  expect(Math.abs(spread.difference - (0.25 - 0.1))).toBeLessThan(0.02);
  expect(Math.abs(netChange.meanBreakage - 0.2)).toBeLessThan(0.01);
});

test("with no effect, the tests keep their level and the intervals cover", () => {
  const { runs } = study({ runs: 400, attempts: 50, tasks: 30 });
  // 5% of 400, plus three standard errors.
  const allowed = 20 + 3 * Math.sqrt(400 * 0.05 * 0.95);
  const misses = (interval) => !interval || interval[0] > 1 || (interval[1] ?? Infinity) < 1;
  for (const errs of [
    ({ directedness }) => directedness.significant,
    ({ directedness }) => directedness.anytimeP <= 0.05,
    ({ directedness }) => misses(directedness.oddsRatioInterval),
    ({ directedness }) => misses(directedness.confidenceSequence),
    ({ spread }) => spread.significant,
  ]) {
    expect(runs.filter(errs).length).toBeLessThan(allowed);
  }
});

test("the tables depend only on the seed, and say that they are simulated", async () => {
  const outs = [freshPath(), freshPath(), freshPath()];
  await Promise.all(
    outs.map((out, i) => simulate(out, { attempts: 10, oddsRatio: 2, seed: i >> 1 })),
  );
  expect(readTree(outs[1])).toEqual(readTree(outs[0]));
  expect(readTree(outs[2])["outcomes.csv"]).not.toBe(readTree(outs[0])["outcomes.csv"]);
  const results = await analyze(outs[0]);
  expect(results.runs[0]).toMatchObject({
    simulated: true,
    note: expect.stringContaining("oddsRatio 2,"),
  });
  expect(warning(results, "simulated-data")).toMatch(/no evidence about any real agent/);
});
