// A child process of run.ts. It is sent a scenario's index, and answers with the tallies.
import { SCENARIOS } from "./scenarios.js";
import { tallyScenario } from "./tally.js";

process.on("message", async ({ index, studies }: { index: number; studies: number }) => {
  process.send(await tallyScenario(SCENARIOS[index], studies));
});
