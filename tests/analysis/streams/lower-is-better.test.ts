import { join } from "node:path";
import { expect, test } from "vitest";
import { streamsView } from "../../../src/analysis/streams/view.js";
import { loadPlan, runPlan } from "../../../src/index.js";
import { expectClose, refusal } from "../../support/checks.js";
import { folder, type Tree } from "../../support/files.js";
import { lines, streamsOf, totals } from "../../support/streams.js";

const HEADER = "system,order,run,task,score,position,template";
const LOWER = { baseline: "none", lowerIsBetter: true };
const COSTS = { "none,default": 20, "a,default": 10, "a,mixed": 18, "b,mixed": 14 };

/** Costs that rise along the stream, times `sign`. */
function costs(sign: number) {
  const rows = Object.entries(COSTS).flatMap(([cell, cost]) =>
    [0, 1, 2, 3].flatMap((run) =>
      [0, 1, 2, 3].map((task) => {
        const score = sign * (cost + task + ((run * (task + cost)) % 5) / 4);
        return `${cell},${run},t${task},${score},${task},t${task}`;
      }),
    ),
  );
  return [HEADER, ...rows];
}

test("costs give the differences and verdicts of their negatives, and keep their own means", async () => {
  const options = { baseline: "none", mitigation: "b=a", resamples: 200 };
  const lower = await streamsOf(
    { "web.csv": lines(...costs(1)) },
    { ...options, ...LOWER, passAt: 12 },
  );
  const negated = await streamsOf({ "web.csv": lines(...costs(-1)) }, { ...options, passAt: -12 });
  for (const key of ["comparisons", "orderEffects", "closures"] as const) {
    expect(lower[key], key).toEqual(negated[key]);
  }
  expect(lower.comparisons[0].verdict).toEqual({ answer: "yes" });
  expect(lower.orderEffects[0].verdict).toEqual({ answer: "harm" });
  expectClose(lower.curricula[0].trend, negated.curricula[0].trend);
  expect(lower.cells[0]).toMatchObject({
    mean: -negated.cells[0].mean,
    passAll: negated.cells[0].passAll,
  });
  expect(streamsView(lower, lower.results).answer).toMatch(/Lower scores are better/);
});

test("a missing cost would count as the best one, so there is no verdict", async () => {
  const { comparisons } = await streamsOf({ "web.csv": lines(...costs(1).toSpliced(1, 1)) }, LOWER);
  expect(comparisons[0].verdict!.because).toMatch(/not the worst score/);
});

test("what can't be minimized is refused", async () => {
  expect(await refusal(streamsOf(totals({ "none,o": [1] }), LOWER))).toMatch(/counts successes/);
  const tree = {
    "web.csv": lines(...costs(1)),
    "more.csv": lines(HEADER, "c,default,0,t0,1,0,t0"),
  };
  const run = (inputs: object[]) =>
    refusal(runOn(tree, { version: 1, inputs, analyses: [{ id: "x", kind: "streams" }] }));
  expect(await run([{ path: "web.csv", minimize: "cost" }])).toMatch(/Give lowerIsBetter/);
  expect(await run([{ path: "web.csv", lowerIsBetter: true }, { path: "more.csv" }])).toMatch(
    /some inputs but not in others/,
  );
});

async function runOn(tree: Tree, plan: object) {
  const root = folder({ ...tree, "plan.yaml": JSON.stringify(plan) });
  return runPlan(await loadPlan(join(root, "plan.yaml")));
}
