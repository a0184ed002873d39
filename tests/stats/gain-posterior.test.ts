import { describe, expect, test } from "vitest";
import { samplePosterior } from "../../src/stats/gain-posterior.js";
import { fitLuck, varianceAt } from "../../src/stats/inherited-luck.js";
import { mean, quantiles, sampleVariance } from "../../src/stats/libraries.js";
import { randomStream } from "../../src/stats/random.js";
import { TreeFilter } from "../../src/stats/tree-filter.js";
import { read, ROOT } from "../support/files.js";

const oracle = JSON.parse(read(ROOT, "tests/oracles/gain.json"));

test.each(oracle.luck)("the curve of luck %# is SciPy's non-negative least squares", (fit) => {
  const pairs = fit.pairs.map(([distance, variance]) => ({ distance, variance }));
  const luck = fitLuck(pairs, fit.mostWeight);
  for (const [index, distance] of fit.distances.entries()) {
    expect(varianceAt(luck, distance)).toBeCloseTo(fit.curve[index], 10);
  }
});

describe.each(oracle.gaussian)("the filter on tree %#", (tree) => {
  const { luck, tasks, settings } = tree;
  const carried = Float64Array.from(tree.steps, (steps, agent) =>
    agent === 0 ? 0 : luck.persistence ** steps,
  );
  const filter = new TreeFilter({
    parents: Int32Array.from(tree.parents),
    steps: Float64Array.from(tree.steps),
    scores: Float64Array.from(tree.scores),
    freshVariances: carried.map(() => luck.fresh / (2 * tasks)),
    carried,
    renewed: carried.map((share) => (luck.inherited / (2 * tasks)) * (1 - share ** 2)),
  });
  const weigh = ({ effects, drift }) => filter.weigh((agent) => effects[agent], drift);

  test("has the likelihood ratio of the dense covariance", () => {
    const [first, second] = settings;
    expect(weigh(first) - weigh(second)).toBeCloseTo(first.logLikelihood - second.logLikelihood, 9);
  });

  test.each(settings)("draws from the dense posterior %#", (setting) => {
    const draws = 10_000;
    const random = randomStream(1, "filter");
    const gains = setting.means.map(() => []);
    weigh(setting);
    for (let draw = 0; draw < draws; draw++) {
      filter.draw(random);
      for (const [index, drawn] of gains.entries()) {
        drawn.push(filter.levels[index + 1] - filter.levels[0]);
      }
    }
    for (const [index, drawn] of gains.entries()) {
      const sd = setting.sds[index];
      expect(Math.abs(mean(drawn) - setting.means[index])).toBeLessThan(
        (4.5 * sd) / Math.sqrt(draws),
      );
      expect(Math.abs(Math.sqrt(sampleVariance(drawn)) / sd - 1)).toBeLessThan(0.035);
    }
  });
});

test.each(oracle.posterior)("the sampler agrees with importance sampling on tree %#", (known) => {
  const scores = Float64Array.from(known.scores);
  const tree = {
    parents: Int32Array.from(known.parents),
    steps: scores.map(() => 1),
    scores,
    changeVariances: scores.map(() => 0),
    tasks: known.tasks,
  };
  const gains = known.means.map(() => []);
  samplePosterior(tree, known.luck, 60_000, randomStream(1, "posterior"), (levels) => {
    for (const [index, drawn] of gains.entries()) drawn.push(levels[index + 1] - levels[0]);
  });
  // The posterior's SD is about 0.06, so these allow a twentieth of it for a mean, and a tenth for a limit.
  for (const [index, drawn] of gains.entries()) {
    expect(Math.abs(mean(drawn) - known.means[index])).toBeLessThan(0.003);
  }
  const limits = quantiles(Float64Array.from(gains.at(-1)), [0.025, 0.975]);
  for (const [end, limit] of limits.entries()) {
    expect(Math.abs(limit - known.lastInterval[end])).toBeLessThan(0.006);
  }
});
