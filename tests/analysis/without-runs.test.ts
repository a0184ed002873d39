import { expect, test } from "vitest";
import { specify } from "../../src/analysis/sensitivity/specification.js";
import { leaveOneOutChoices } from "../../src/analysis/sensitivity/subset-choices.js";
import { specifyWithoutEachRun } from "../../src/analysis/sensitivity/without-runs.js";
import type { RevisionTable } from "../../src/analysis/shared/revision-tables.js";
import type { RevisionCounts } from "../../src/model/counts.js";
import { STATISTICAL_OPTIONS, withDefaults } from "../../src/model/options.js";
import { randomStream, type Random } from "../../src/stats/random.js";

const RUNS = 12;

type CountsOf = (random: Random, run: number) => RevisionCounts;

const below = (limit: number, random: Random) => Math.floor(limit * random.uniform());

const oneTarget = (chance: number, random: Random): RevisionCounts => ({
  targets: 1,
  targetsRepaired: Number(random.uniform() < chance),
  others: 20 + below(3, random),
  othersRepaired: below(5, random),
});

/** Numbers are compared to ten digits, and all else exactly. */
function nearly(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(nearly);
  if (typeof value === "number") {
    return value === 0 ? 0 : expect.closeTo(value, 10 - Math.log10(Math.abs(value)));
  }
  if (typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, nearly(item)]));
}

test.each<[string, CountsOf]>([
  ["no effect", (random) => oneTarget(0.1, random)],
  ["a large effect", (random) => oneTarget(0.8, random)],
  ["no target repaired", (random) => oneTarget(0, random)],
  ["every target repaired", (random) => oneTarget(1, random)],
  ["one run far from the rest", (random, run) => oneTarget(run === 3 ? 1 : 0.02, random)],
  ["weights", (random) => ({ ...oneTarget(0.2, random), targetWeight: 1 + random.uniform() })],
  [
    "several targets",
    (random) => ({ ...oneTarget(0, random), targets: 4, targetsRepaired: below(3, random) }),
  ],
  [
    "a screen",
    (random) => ({
      ...oneTarget(0, random),
      targets: 3,
      targetsRepaired: 1 + below(2, random),
      passes: 10,
      passesShown: 2,
      passesBroken: below(3, random),
    }),
  ],
  [
    "mostly children that repair nothing",
    (random) => ({ ...oneTarget(0.02, random), othersRepaired: Number(random.uniform() < 0.1) }),
  ],
  [
    "only one run that repairs anything",
    (random, run) => ({ ...oneTarget(0, random), othersRepaired: run === 0 ? 2 : 0 }),
  ],
])("leaving out each of many runs gives what the rest give, with %s", (name, countsOf) => {
  const random = randomStream(1, name);
  const runNames = Array.from({ length: RUNS + 1 }, (_, run) => `run ${run}`);
  const eligible: RevisionTable[] = Array.from({ length: 40 * RUNS }, (_, step) => ({
    run: runNames[step % RUNS],
    step,
    counts: countsOf(random, step % RUNS),
  }));
  const scope = { options: withDefaults({}, STATISTICAL_OPTIONS), warn: () => {} };
  const setting = { runNames, sharedDraws: new Map(), graded: false, scope };
  const { ofRuns } = leaveOneOutChoices(eligible, true);
  const oneByOne = ofRuns.levels.map(({ level, keeps }) =>
    specify([{ choice: ofRuns.choice, level }], eligible.filter(keeps), setting),
  );
  expect(oneByOne).toHaveLength(RUNS);
  expect(specifyWithoutEachRun(ofRuns, eligible, setting)).toEqual(nearly(oneByOne));
});
