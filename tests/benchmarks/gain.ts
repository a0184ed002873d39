// What the gain costs: beside the rest of `analyze` on the real logs, and as the agents grow.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { median } from "simple-statistics";
import { ROOT } from "../../scripts/package-json.js";
import { computeGain } from "../../src/analysis/gain/compute.js";
import { Dataset } from "../../src/engine/dataset.js";
import { WarningLog } from "../../src/model/warning-log.js";
import { randomStream } from "../../src/stats/random.js";
import { GAIN_WORLD, simulateGain } from "../calibration/gain-loop.js";
import { cpuSeconds, type Bench } from "./measure.js";
import { printAimed, printGrowth } from "./print.js";

const ROUNDS = 9;
const REAL_LOGS = ["dgm-swe", "gepa"];
const MOST_SLOWDOWN = 1.5;
const USUAL_AGENTS = 300;

/** The two take turns, so that a drift in the machine's speed falls on both alike. */
function medianSeconds(bench: Bench, timers: (() => number)[]): number[] {
  const rounds = Array.from({ length: bench.rounds ?? ROUNDS }, () => timers.map((time) => time()));
  return timers.map((_, index) => median(rounds.map((round) => round[index]!)));
}

function planTimer(bench: Bench, logs: string, kinds: string[]): () => number {
  const file = join(bench.scratch, `plan-of-${kinds.length}.json`);
  const analyses = kinds.map((kind) => ({ id: kind, kind }));
  writeFileSync(file, JSON.stringify({ version: 1, inputs: [logs], analyses }));
  return () => cpuSeconds(bench, "current", ["run", file, "--json"]);
}

/** This times the gain alone, since start-up and reading would flatter the ratio. */
function gainTimer(edits: number): () => number {
  const { run } = simulateGain({ ...GAIN_WORLD, edits, targeted: true }, randomStream(1, "bench"));
  return () => {
    const data = new Dataset({ runs: [{ run, input: {} }] }, {}, new WarningLog());
    const start = process.cpuUsage();
    computeGain({ id: "gain", kind: "gain" }, data);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1e6;
  };
}

export function benchGain(bench: Bench): void {
  const others = ["directedness", "spread", "net-change"];
  for (const name of REAL_LOGS) {
    const logs = join(ROOT, "../shared/data", name);
    if (!existsSync(logs)) {
      console.log(`Skipped ${name}: ${logs} is not there.`);
      continue;
    }
    const timers = [others, [...others, "gain"]].map((kinds) => planTimer(bench, logs, kinds));
    const [without, withGain] = medianSeconds(bench, timers);
    printAimed(`${name}, with gain over without`, withGain! / without!, "x", {
      most: MOST_SLOWDOWN,
    });
  }
  const sizes = [USUAL_AGENTS, 10 * USUAL_AGENTS];
  const [usual, tenfold] = medianSeconds(bench, sizes.map(gainTimer)).map((seconds, index) => ({
    size: `${sizes[index]} agents`,
    seconds,
  }));
  printGrowth("gain", usual!, tenfold!);
}
