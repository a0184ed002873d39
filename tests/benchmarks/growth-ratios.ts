// Three commands at their usual size and at ten times that. The times are CPU times, which other
// work on the machine disturbs less.
import { median } from "simple-statistics";
import { cpuSeconds, simulateInput, type Bench } from "./measure.js";
import { MOST_GROWTH, printAimed, printGrowth } from "./print.js";

interface Size {
  name: string;
  args: string[];
}

interface Growing {
  name: string;
  usual: Size;
  tenfold: Size;
  /** How many times as fast as the release it aims to be, at the usual size. */
  leastSpeedUp?: number;
}

const ROUNDS = 3;

function dynamicsOf(bench: Bench, attempts: number): Size {
  const input = simulateInput(bench, `attempts-${attempts}`, ["--attempts", String(attempts)]);
  return { name: `${attempts} attempts`, args: ["analyze", input, "--dynamics"] };
}

function sensitivityOf(bench: Bench, runs: number): Size {
  const input = simulateInput(bench, `runs-${runs}`, ["--runs", String(runs)]);
  return { name: `${runs} runs`, args: ["sensitivity", input] };
}

function powerFor(points: number): Size {
  const args = ["power", "--design", "contrast", "--sd", "40", "--points", String(points)];
  return { name: `${points} points`, args };
}

function growingCommands(bench: Bench): Growing[] {
  return [
    {
      name: "analyze --dynamics",
      usual: dynamicsOf(bench, 80),
      tenfold: dynamicsOf(bench, 800),
      leastSpeedUp: 3,
    },
    { name: "sensitivity", usual: sensitivityOf(bench, 30), tenfold: sensitivityOf(bench, 300) },
    // These effects need about 1,100 and 11,000 units.
    {
      name: "power --design contrast",
      usual: powerFor(3),
      tenfold: powerFor(0.95),
      leastSpeedUp: 10,
    },
  ];
}

/** The sizes take turns, so that a drift in the machine's speed falls on both alike. */
function medianSeconds(bench: Bench, { usual, tenfold }: Growing): [number, number] {
  const usualSeconds: number[] = [];
  const tenfoldSeconds: number[] = [];
  for (let round = 0; round < (bench.rounds ?? ROUNDS); round++) {
    usualSeconds.push(cpuSeconds(bench, "current", usual.args));
    tenfoldSeconds.push(cpuSeconds(bench, "current", tenfold.args));
  }
  return [median(usualSeconds), median(tenfoldSeconds)];
}

export function benchGrowth(bench: Bench): void {
  console.log(`CPU time at ten times the size, which may be ${MOST_GROWTH} times as long`);
  timeGrowth(bench, growingCommands(bench));
}

export function timeGrowth(bench: Bench, commands: readonly Growing[]): void {
  for (const command of commands) {
    const { name, usual, tenfold, leastSpeedUp } = command;
    const [usualSeconds, tenfoldSeconds] = medianSeconds(bench, command);
    printGrowth(
      name,
      { size: usual.name, seconds: usualSeconds },
      { size: tenfold.name, seconds: tenfoldSeconds },
    );
    if (leastSpeedUp === undefined) continue;
    // The release can take minutes, so it is timed once.
    const speedUp = cpuSeconds(bench, "release", usual.args) / usualSeconds;
    printAimed(`  speed over the release's, at ${usual.name}`, speedUp, "x", {
      least: leastSpeedUp,
    });
  }
}
