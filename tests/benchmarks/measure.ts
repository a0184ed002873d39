// Measures commands as whole processes, in this build and in the release.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { commandIn, ROOT } from "../../scripts/package-json.js";

/** What each part of the benchmark is given. */
export interface Bench {
  /** The folder of the built release. */
  release: string;
  /** A folder that is removed at the end. */
  scratch: string;
  /** How often to time each command, in place of the part's choice. */
  rounds?: number;
}

export interface Job {
  args: string[];
  rounds: number;
  /** Each build writes to a folder of this name, within a scratch folder that is its alone. */
  out?: string;
}

export type Side = "release" | "current";

export interface Measurement {
  /** One time for each round. */
  seconds: number[];
  megabytes: number;
}

export type Measurements = Record<Side, Measurement>;

/** Settings such as NODE_EXTRA_CA_CERTS slow every start-up, which would flatter the ratios. */
export const PLAIN_ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith("NODE_")),
);

export function outputOf(bench: Bench, side: Side, out: string): string {
  return join(bench.scratch, side, out);
}

function runNode(args: string[]): { seconds: number; stderr: string } {
  const start = performance.now();
  const result = spawnSync(process.execPath, args, { env: PLAIN_ENV, maxBuffer: 1 << 30 });
  const seconds = (performance.now() - start) / 1000;
  const stderr = String(result.stderr);
  if (result.status !== 0) throw new Error(`node ${args.join(" ")} failed: ${stderr}`);
  return { seconds, stderr };
}

function nodeArgsOf(bench: Bench, side: Side, { args, out }: Job): string[] {
  const nodeArgs = [commandIn(side === "release" ? bench.release : ROOT), ...args];
  if (out) nodeArgs.push("--out", outputOf(bench, side, out));
  return nodeArgs;
}

function usageOf(bench: Bench, nodeArgs: string[]): NodeJS.ResourceUsage {
  const probe = join(bench.scratch, "probe.cjs");
  writeFileSync(
    probe,
    'process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())));',
  );
  const { stderr } = runNode(["--require", probe, ...nodeArgs]);
  return JSON.parse(stderr.trim().split("\n").at(-1)!) as NodeJS.ResourceUsage;
}

function peakMegabytes(bench: Bench, nodeArgs: string[]): number {
  const kibibytes = usageOf(bench, nodeArgs).maxRSS;
  return (kibibytes * 1024) / 1e6;
}

/** Runs a command once, and gives the user and system time of all its threads. */
export function cpuSeconds(bench: Bench, side: Side, args: string[]): number {
  const usage = usageOf(bench, nodeArgsOf(bench, side, { args, rounds: 1 }));
  return (usage.userCPUTime + usage.systemCPUTime) / 1e6;
}

/** Runs this build once, for a command whose input the release can't read. The time is CPU time. */
export function measureOnce(bench: Bench, args: string[]): { seconds: number; megabytes: number } {
  const usage = usageOf(bench, nodeArgsOf(bench, "current", { args, rounds: 1 }));
  return {
    seconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    megabytes: (usage.maxRSS * 1024) / 1e6,
  };
}

/** Simulates an input and returns its folder. The release writes it, so both builds can read it. */
export function simulateInput(bench: Bench, name: string, flags: string[]): string {
  const folder = join(bench.scratch, name);
  runNode([commandIn(bench.release), "simulate", ...flags, "--out", folder]);
  return folder;
}

/**
 * The builds take turns, and swap places each round, so that a drift in the machine's speed falls
 * on both alike. The run that measures memory comes first, and also warms the disk's cache.
 */
export function measureBoth(bench: Bench, job: Job): Measurements {
  function warmUp(side: Side): Measurement {
    return { seconds: [], megabytes: peakMegabytes(bench, nodeArgsOf(bench, side, job)) };
  }

  const measurements = { release: warmUp("release"), current: warmUp("current") };
  const order: Side[] = ["release", "current"];
  for (let round = 0; round < (bench.rounds ?? job.rounds); round++) {
    for (const side of order) {
      measurements[side].seconds.push(runNode(nodeArgsOf(bench, side, job)).seconds);
    }
    order.reverse();
  }
  return measurements;
}
