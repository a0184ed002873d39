// Measures how often the probe says yes inside GEPA's own code, for the table in docs/probe.md.
// Usage: tsx tests/probe/rates-in-gepa.ts PATH/TO/gepa/src
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { analyze } from "../../src/index.js";
import { simulateGepa } from "./simulated-run.js";

const PLAIN = { steps: 60, gepa: { module_selector: "all" } };

const SCENARIOS: [name: string, runs: number, settings: object][] = [
  ["Blind", 300, PLAIN],
  ["Odds ratio 4", 100, { ...PLAIN, odds_ratio: 4 }],
  ["Blind, graded scores", 100, { ...PLAIN, graded: true }],
  ["Blind, 5% of calls score nothing", 100, { ...PLAIN, outages: 0.05 }],
];

const gepaFolder = resolve(process.argv[2]);
let nextSeed = 1;
for (const [name, runs, settings] of SCENARIOS) {
  const out = mkdtempSync(join(tmpdir(), "probe-"));
  const seeds = Array.from({ length: runs }, () => nextSeed++);
  const { status, stdout, stderr } = simulateGepa(out, { ...settings, seeds }, { gepaFolder });
  if (status !== 0) throw new Error(stderr);

  const answers: Record<string, number> = {};
  for (const seed of seeds) {
    const { pooled } = await analyze(join(out, `run-${seed}`), { resamples: 1000 });
    const answer = pooled.directedness.verdict?.answer ?? "none";
    answers[answer] = (answers[answer] ?? 0) + 1;
  }
  let allCalls = 0;
  let probeCalls = 0;
  for (const line of stdout.trim().split("\n")) {
    const record = JSON.parse(line);
    for (const { tasks } of record.calls) allCalls += tasks.length;
    probeCalls += record.probeCalls;
  }
  console.log(name, answers, `the probe's share of calls: ${(probeCalls / allCalls).toFixed(2)}`);
  rmSync(out, { recursive: true });
}
