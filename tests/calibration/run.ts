// Runs every scenario and rewrites reports/calibration.md.
// Usage: npm run calibrate [-- STUDIES [SECTION]]. With arguments, it only prints.
import { fork } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { format } from "prettier";
import type { Scenario } from "./judge.js";
import { SCENARIOS } from "./scenarios.js";
import { tablesOf, type Tallied } from "./tables.js";
import { fails, type Tally } from "./tally.js";

const PAGE = "reports/calibration.md";
const PUBLISHED_STUDIES = 1000;

const INTRODUCTION = `# Calibration

\`npm run calibrate\` writes this page from ${PUBLISHED_STUDIES} simulated studies of each scenario, or 500 with one
score an agent, where a point is the SD of one evaluation.
[The manual](../docs/calibration.md) says how to read it.
`;

/** The workers are processes, because Node 20's threads don't inherit the TypeScript loader. */
async function tallyInParallel(scenarios: Scenario[], studies: number): Promise<Tallied[]> {
  const waiting = [...scenarios];
  const tallies = new Map<Scenario, Tally[]>();

  async function work(): Promise<void> {
    const worker = fork(join(import.meta.dirname, "worker.ts"));
    worker.on("exit", (code, signal) => {
      if (code !== 0) throw new Error(`A worker failed with ${signal ?? `exit code ${code}`}.`);
    });
    while (waiting.length > 0) {
      const scenario = waiting.shift();
      worker.send({
        index: SCENARIOS.indexOf(scenario),
        studies: Math.min(studies, scenario.mostStudies ?? Infinity),
      });
      const [reply] = await once(worker, "message");
      tallies.set(scenario, reply);
      console.error(`${tallies.size} of ${scenarios.length} scenarios`);
    }
    worker.disconnect();
  }

  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return scenarios.map((scenario) => ({ ...scenario, tallies: tallies.get(scenario) }));
}

const [studies, section] = process.argv.slice(2);
const chosen = SCENARIOS.filter((scenario) => !section || scenario.section === section);
const tallied = await tallyInParallel(chosen, Number(studies ?? PUBLISHED_STUDIES));
const markdown = await format(tablesOf(tallied), { parser: "markdown" });
console.log(markdown);

if (!studies) writeFileSync(PAGE, `${INTRODUCTION}\n${markdown}`);
if (tallied.some((scenario) => scenario.tallies.some((tally) => fails(tally, scenario)))) {
  process.exitCode = 1;
}
