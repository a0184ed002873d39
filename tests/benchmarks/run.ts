// Compares this build with the last release. Exit codes: 0, no real loss; 1, a real loss, too
// much memory for five million rows, or too steep a growth; 2, bad usage.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { Argument, InvalidArgumentError, program } from "commander";
import { benchCommands } from "./commands.js";
import { benchGain } from "./gain.js";
import { benchGrowth } from "./growth-ratios.js";
import { benchPrograms } from "./programs.js";
import { benchLongLog } from "./long-log.js";
import { findRelease, SetupError } from "./release.js";
import { benchScale } from "./scale.js";
import { benchStatistics } from "./statistics.js";

interface Flags {
  release?: string;
  rounds?: number;
}

const PARTS = ["commands", "statistics", "scale", "long-log", "growth", "gain", "programs"];
const BAD_USAGE = 2;

function parseRounds(text: string): number {
  const rounds = Number(text);
  if (Number.isInteger(rounds) && rounds >= 2) return rounds;
  throw new InvalidArgumentError("Give a whole number from 2, since one round shows no noise.");
}

async function runParts(parts: string[], flags: Flags, scratch: string): Promise<void> {
  console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}`);
  if (parts.some((part) => part !== "statistics")) {
    const bench = { release: findRelease(flags.release), scratch, rounds: flags.rounds };
    if (parts.includes("commands")) benchCommands(bench);
    if (parts.includes("scale")) await benchScale(bench);
    if (parts.includes("long-log")) benchLongLog(bench);
    if (parts.includes("growth")) benchGrowth(bench);
    if (parts.includes("gain")) benchGain(bench);
    if (parts.includes("programs")) benchPrograms(bench);
  }
  if (parts.includes("statistics")) benchStatistics(scratch);
}

program
  .name("npm run bench --")
  .addArgument(new Argument("[parts...]", "the parts to run").choices(PARTS).default(PARTS, "all"))
  .option("--release <dir>", "a built release, in place of one from the git history")
  .option("--rounds <n>", "how often to time each command", parseRounds)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : BAD_USAGE))
  .parse();

const scratch = mkdtempSync(join(tmpdir(), "directedness-bench-"));
try {
  await runParts(program.processedArgs[0] as string[], program.opts<Flags>(), scratch);
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = BAD_USAGE;
} finally {
  rmSync(scratch, { recursive: true });
}
