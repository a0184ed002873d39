// Runs every scenario and rewrites the tables of docs/calibration.md.
// Usage: npm run calibrate [-- STUDIES [SECTION]]. With arguments, it only prints.
import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { format } from "prettier";
import type { Scenario } from "./judge.js";
import { SCENARIOS } from "./scenarios.js";
import { STANDARD_ERRORS, tablesOf, type Tallied } from "./tables.js";
import { fails, type Tally } from "./tally.js";

const PAGE = "docs/calibration.md";
const MARK = "<!-- The rest is written by npm run calibrate. -->";
const PUBLISHED_STUDIES = 2000;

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
      worker.send({ index: SCENARIOS.indexOf(scenario), studies });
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

if (!studies) {
  const [introduction] = readFileSync(PAGE, "utf8").split(MARK);
  writeFileSync(PAGE, `${introduction}${MARK}\n\n${markdown}`);
}
if (tallied.some(({ tallies }) => tallies.some((tally) => fails(tally, STANDARD_ERRORS)))) {
  process.exitCode = 1;
}
