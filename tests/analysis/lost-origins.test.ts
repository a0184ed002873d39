import { expect, test } from "vitest";
import { outcomes, planOn } from "../support/tables.js";

const TREE = {
  "revisions.csv": "step,parent,child\n1,seed,a\n2,seed,b\n3,orphan,c\n",
  "outcomes.csv": outcomes({ seed: "1000", a: "1100", b: "0000", orphan: "1111", c: "1110" }),
};

async function bestByAttempts(runs: object) {
  const { analyses } = await planOn(
    { ...TREE, ...runs },
    { analyses: [{ id: "g", kind: "growth" }] },
  );
  return analyses[0].runs[0].result.standings.map(({ best }) => best);
}

test("an agent whose origin was lost counts from when it is first a parent", async () => {
  expect(await bestByAttempts({ "runs.csv": "run,seed_agent\nstudy,seed\n" })).toEqual([
    0.25, 0.5, 1, 1,
  ]);
});

test("where no seed is named, every first agent is there from the start", async () => {
  expect(await bestByAttempts({})).toEqual([1, 1, 1, 1]);
});
