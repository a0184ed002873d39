import { expect, test } from "vitest";
import {
  PARENT_RULES,
  simulateBests,
  type SelectionModel,
} from "../../src/analysis/selection/selection-model.js";
import { drawWeighted, normal, randomStream, type Random } from "../../src/stats/random.js";

const clip = (score: number) => Math.min(1, Math.max(0, score));

/** The model as it is defined, with every weight made afresh at each step. */
function plainBests(model: SelectionModel, random: Random): number[] {
  const { steps, workingRate, parentRule, start, tasks, gain, tau, sigma } = model;
  const agents = [{ truth: start, observed: start, children: 0 }];
  return steps.map((attempts) => {
    const weights = agents.map(({ observed, children }) => {
      if (parentRule === "random") return 1;
      const appeal = 1 / (1 + Math.exp(-10 * (observed - 0.5)));
      return parentRule === "score_prop" ? appeal : appeal / (1 + children);
    });
    for (let attempt = 0; attempt < attempts; attempt++) {
      if (random.uniform() >= workingRate) continue;
      const index = parentRule === "latest" ? weights.length - 1 : drawWeighted(weights, random);
      const truth = clip(agents[index].truth + gain + tau * normal(random));
      const observed = Math.round(clip(truth + sigma * normal(random)) * tasks) / tasks;
      agents[index].children++;
      agents.push({ truth, observed, children: 0 });
    }
    return Math.max(...agents.map(({ observed }) => observed));
  });
}

test.each(PARENT_RULES)("models that share draws each run as if alone, by %s", (parentRule) => {
  const steps = Array.from({ length: 60 }, (_, step) => 1 + (step % 4));
  const models = [-0.01, 0, 0.01].map((gain) => ({
    steps,
    workingRate: 0.6,
    parentRule,
    start: 0.2,
    tasks: 500,
    gain,
    tau: 0.02,
    sigma: 0.02 + gain,
  }));
  const shared = randomStream(1, "selection");
  const apart = models.map(() => randomStream(1, "selection"));
  for (let run = 0; run < 20; run++) {
    const wanted = models.map((model, index) => plainBests(model, apart[index]));
    expect(simulateBests(models, shared)).toEqual(wanted);
  }
});
