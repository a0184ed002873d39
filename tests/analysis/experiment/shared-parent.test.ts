// One evaluation of a parent is one source of noise, however many runs start from it.
import { expect, test } from "vitest";
import { randomStream } from "../../../src/stats/random.js";
import { study } from "../../support/review.js";
import { outcomes } from "../../support/tables.js";

const PLAN = {
  version: 1,
  inputs: ["data"],
  resamples: 999,
  hypotheses: [
    {
      id: "H",
      measure: "net-change",
      contrast: [{ weight: 1, where: { method: "B" } }],
      pairedBy: ["child"],
    },
  ],
  analyses: [{ id: "loops", kind: "loops", factor: "method", reference: "A" }],
};

/** Twelve runs a method, of one child each. No child is better than another. */
async function resultsOf(startOf: (method: string, index: number) => string) {
  const random = randomStream(1, "children");
  const scores = { lucky: "1".repeat(28).padEnd(40, "0"), unlucky: "1".repeat(12).padEnd(40, "0") };
  let revisions = "run,parent,child,step,kept,method\n";
  for (const method of ["A", "B"]) {
    for (let index = 0; index < 12; index++) {
      const child = `${method}${index}`;
      scores[child] = Array.from({ length: 40 }, () => Number(random.uniform() < 0.5)).join("");
      revisions += `${child},${startOf(method, index)},${child},1,true,${method}\n`;
    }
  }
  const data = { "revisions.csv": revisions, "outcomes.csv": outcomes(scores) };
  const { hypotheses, analyses } = await study(data, PLAN).run();
  return { contrast: hypotheses[0], loops: analyses[0].groups[0].result.comparisons[0] };
}

const startFor = (isLucky: boolean) => (isLucky ? "lucky" : "unlucky");

test("runs that share their parent's evaluation get no verdict from its noise", async () => {
  const { contrast, loops } = await resultsOf((method) => startFor(method === "A"));
  expect(contrast.verdict).toMatchObject({ because: expect.stringContaining("one evaluation") });
  expect(loops.conclusion).toMatchObject({ because: expect.stringContaining("one evaluation") });
});

test("nor do methods that take two starts in lopsided shares", async () => {
  const { loops } = await resultsOf((method, index) => startFor((method === "A") === index > 0));
  expect(loops.conclusion).toMatchObject({ because: expect.stringContaining("one evaluation") });
});

test("methods that take them in equal shares are tested", async () => {
  const { loops } = await resultsOf((_, index) => startFor(index % 2 === 0));
  expect(loops.interpretation).toBe("test");
});
