// Times the statistics beside SciPy and R's coin, on the same values. Each time is a median after
// a warm-up, and leaves out start-up. PYTHON and RSCRIPT name the programs.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { median, sum } from "simple-statistics";
import { bootstrapMean } from "../../src/stats/bootstrap.js";
import { bernoulli } from "../../src/stats/discrete.js";
import { exactTest } from "../../src/stats/exact-test.js";
import { normal, randomStream } from "../../src/stats/random.js";
import { signFlipTest } from "../../src/stats/sign-flip.js";
import { printAimed, printFigure } from "./print.js";

interface Timing {
  seconds: number;
  value: number;
}

interface Peer {
  name: string;
  program: string;
  script: string;
  /** For each statistic that the peer computes, how many times as fast ours aims to be. */
  aims: Record<string, number>;
}

const PEERS: Peer[] = [
  {
    name: "SciPy",
    program: process.env.PYTHON ?? "python3",
    script: "peer.py",
    aims: { "Sign-flip test": 20, Bootstrap: 1.5, "Poisson-binomial tail": 5 },
  },
  {
    name: "coin",
    program: process.env.RSCRIPT ?? "Rscript",
    script: "peer.R",
    aims: { "Sign-flip test": 10 },
  },
];

const RESAMPLES = 100_000;
const WARM_UP_ROUNDS = 3;
const TIMED_ROUNDS = 21;
const MONTE_CARLO_TOLERANCE = 0.01;

function timingOf(compute: () => number): Timing {
  const seconds = Array.from({ length: WARM_UP_ROUNDS + TIMED_ROUNDS }, () => {
    const start = performance.now();
    compute();
    return (performance.now() - start) / 1000;
  });
  return { seconds: median(seconds.slice(WARM_UP_ROUNDS)), value: compute() };
}

function racePeer(peer: Peer, ourTimings: Record<string, Timing>, valuesFile: string): void {
  const script = join(import.meta.dirname, peer.script);
  const { status, stdout } = spawnSync(peer.program, [script, valuesFile], { encoding: "utf8" });
  if (status !== 0) {
    console.log(
      `Skipped ${peer.name}: ${peer.program} can't run ${peer.script}. See docs/development.md.`,
    );
    return;
  }
  const reply = JSON.parse(stdout) as { version: string } & Record<string, Timing>;
  for (const [statistic, least] of Object.entries(peer.aims)) {
    const ours = ourTimings[statistic]!;
    const theirs = reply[statistic]!;
    // A race means nothing unless both computed the same thing.
    if (Math.abs(theirs.value - ours.value) > MONTE_CARLO_TOLERANCE) {
      throw new Error(`${statistic} disagrees with ${peer.name}.`);
    }
    const name = `  ${statistic}, against ${peer.name} ${reply.version}`;
    printAimed(name, theirs.seconds / ours.seconds, "x", { least });
  }
}

export function benchStatistics(scratch: string): void {
  const random = randomStream(1, "benchmark");
  const values = Array.from({ length: 145 }, () => 0.1 + normal(random));
  const chances = Array.from({ length: 10_000 }, () => 0.02 + 0.3 * random.uniform());
  const observed = Math.round(sum(chances) + 60);
  const valuesFile = join(scratch, "values.json");
  writeFileSync(valuesFile, JSON.stringify({ values, chances, observed, resamples: RESAMPLES }));

  const timings = {
    "Sign-flip test": timingOf(() => signFlipTest(values, "greater", RESAMPLES, random).p),
    Bootstrap: timingOf(() => bootstrapMean(values, "percentile", RESAMPLES, random).interval![1]),
    "Poisson-binomial tail": timingOf(() => exactTest(chances.map(bernoulli), observed).p),
  };
  for (const [statistic, { seconds }] of Object.entries(timings)) {
    printFigure(statistic, 1000 * seconds, "ms");
  }
  for (const peer of PEERS) racePeer(peer, timings, valuesFile);
}
