// A simulated editor that ignores what it is shown, under each way that Darwinian Evolver can run.
import { expect, test } from "vitest";
import { analyze } from "../../src/index.js";
import { blindLog, type BlindLoop } from "../support/evolver.js";
import { folder } from "../support/files.js";

async function verdictsUnder(loop: BlindLoop, runs: number) {
  const verdicts = [];
  for (let seed = 0; seed < runs; seed++) {
    const root = folder({ "results.jsonl": blindLog(seed, loop) });
    const { directedness, netChange } = (await analyze(root, { resamples: 100 })).pooled;
    verdicts.push({
      directedness: directedness.verdict?.answer,
      netChange: netChange.verdict?.answer,
    });
  }
  return verdicts;
}

test.each([1, 3])("verification with batches of %i never gives a Yes", async (batch) => {
  const verdicts = await verdictsUnder({ verify: true, batch }, 20);
  expect(verdicts).toEqual(Array(20).fill({ directedness: "cant-tell", netChange: "cant-tell" }));
});

test.each<BlindLoop>([
  { easyWeight: 9 },
  { batch: 3, easyWeight: 9, mutators: 2 },
  { mutators: 4 },
])("without verification, %j gets a test that holds its level", async (loop) => {
  const answers = (await verdictsUnder(loop, 40)).map(({ directedness }) => directedness);
  // A test at 5% gives more than 6 of 40 once in 300 tries.
  expect(answers.filter((answer) => answer === "yes").length).toBeLessThanOrEqual(6);
  expect(answers.filter((answer) => answer === "cant-tell").length).toBeLessThanOrEqual(4);
});
