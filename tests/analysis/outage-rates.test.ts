// How often the warning of an outage is false, and how often it finds one.
// With OUTAGE_RUNS set, each world has that many runs, and its rates are printed.
import { expect, test } from "vitest";
import { Grader } from "../../src/engine/grader.js";
import { findOutages } from "../../src/engine/outages.js";
import { PASS_RULES, withDefaults } from "../../src/model/options.js";
import { simulateRun, type World } from "./outage-runs.js";

const RUNS = Number(process.env.OUTAGE_RUNS ?? 40);
const OUTAGE = "c5";

const WORLDS: (World & { leastHits: number; mostFalse?: number })[] = [
  { tasks: 10, children: 40, strength: -2, editSd: 0.5, leastHits: 0 },
  { tasks: 10, children: 40, strength: 0, editSd: 0.5, leastHits: 0 },
  { tasks: 10, children: 8, strength: 2, editSd: 0.5, leastHits: 0.6 },
  { tasks: 20, children: 8, strength: 0, editSd: 0.5, leastHits: 0.6 },
  { tasks: 20, children: 40, strength: 0, editSd: 1, leastHits: 0.6 },
  { tasks: 50, children: 40, strength: -2, editSd: 0.5, leastHits: 0.6 },
  // Edits this large can leave a weak agent with next to nothing, which looks the same.
  { tasks: 50, children: 40, strength: -2, editSd: 1, leastHits: 0.6, mostFalse: 0.25 },
  { tasks: 50, children: 40, strength: 0, editSd: 0.5, leastHits: 0.95 },
  { tasks: 200, children: 40, strength: -2, editSd: 0.5, leastHits: 0.95 },
  { tasks: 20, children: 40, strength: 0, editSd: 0.5, scores: "graded", leastHits: 0.6 },
  { tasks: 20, children: 40, strength: 0, editSd: 0.5, scores: "cost", leastHits: 0.6 },
];

function flagged(world: World, seed: string, outage?: string) {
  const rules = withDefaults({ lowerIsBetter: world.scores === "cost" }, PASS_RULES);
  const grader = new Grader(simulateRun(world, seed, outage), rules);
  return findOutages(grader).map(({ child }) => child);
}

test.each(WORLDS)(
  "outages in %j",
  (world) => {
    const seeds = Array.from({ length: RUNS }, (_, run) => `outage in run ${run}`);
    const falseAlarms = seeds.filter((seed) => flagged(world, seed).length > 0).length / RUNS;
    const hits =
      seeds.filter((seed) => flagged(world, seed, OUTAGE).includes(OUTAGE)).length / RUNS;
    if (process.env.OUTAGE_RUNS) console.log(JSON.stringify({ ...world, falseAlarms, hits }));
    expect(falseAlarms).toBeLessThanOrEqual(world.mostFalse ?? 0.05);
    if (world.leastHits > 0) expect(hits).toBeGreaterThanOrEqual(world.leastHits);
  },
  120_000,
);
