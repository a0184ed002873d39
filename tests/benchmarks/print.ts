// Prints the benchmark's figures. Only a real loss or a passed limit fails it. An aim is only
// reported, since meeting one depends on the machine.
import { median } from "simple-statistics";
import type { Measurements } from "./measure.js";
import { ALLOWED_RATIO, slowdownOf } from "./slowdown.js";

type Aim = { most: number } | { least: number };

/** The most that a command should take. Only `megabytesLimit` is enforced. */
interface Budget {
  seconds?: number;
  megabytes?: number;
  megabytesLimit?: number;
}

interface SizedTime {
  size: string;
  seconds: number;
}

/** Ten times the size may take this many times as long. */
export const MOST_GROWTH = 12;

const VERDICTS = {
  ok: "ok",
  unsure: `above ${ALLOWED_RATIO}, but within the noise: try more --rounds`,
  loss: `FAILED: above ${ALLOWED_RATIO}, beyond the noise`,
};

function rounded(value: number): string {
  return String(Number(value.toPrecision(3)));
}

function againstAim(value: number, aim: Aim): string {
  const met = "most" in aim ? value <= aim.most : value >= aim.least;
  const wording = "most" in aim ? `at most ${aim.most}` : `at least ${aim.least}`;
  return `aim ${wording}: ${met ? "met" : "missed"}`;
}

export function printFigure(
  name: string,
  value: number,
  unit: string,
  remarks: string[] = [],
): void {
  const line = `${name.padEnd(52)}${rounded(value).padStart(8)} ${unit.padEnd(4)}${remarks.join("; ")}`;
  console.log(line.trimEnd());
}

export function printAimed(name: string, value: number, unit: string, aim: Aim): void {
  printFigure(name, value, unit, [againstAim(value, aim)]);
}

/** A command's times at one size and at ten times that, and their ratio. */
export function printGrowth(name: string, usual: SizedTime, tenfold: SizedTime): void {
  const ratio = tenfold.seconds / usual.seconds;
  const kept = ratio <= MOST_GROWTH;
  printFigure(`${name}, ${usual.size}`, usual.seconds, "s");
  printFigure(`${name}, ${tenfold.size}`, tenfold.seconds, "s");
  printFigure("  ratio", ratio, "x", [`limit ${MOST_GROWTH}: ${kept ? "ok" : "FAILED"}`]);
  if (!kept) process.exitCode = 1;
}

function printTime(name: string, { current, release }: Measurements, budget: Budget): void {
  const seconds = median(current.seconds);
  const remarks = [`release ${rounded(median(release.seconds))}`];
  if (budget.seconds) remarks.push(againstAim(seconds, { most: budget.seconds }));
  printFigure(name, seconds, "s", remarks);
}

function printSlowdown({ current, release }: Measurements): void {
  const { ratio, interval, verdict } = slowdownOf(current.seconds, release.seconds);
  const bounds = interval.map((bound) => bound.toFixed(2)).join(", ");
  printFigure("  time over the release's", ratio, "x", [`[${bounds}] ${VERDICTS[verdict]}`]);
  if (verdict === "loss") process.exitCode = 1;
}

function printMemory({ current, release }: Measurements, budget: Budget): void {
  const remarks = [`release ${rounded(release.megabytes)}`];
  if (budget.megabytes) remarks.push(againstAim(current.megabytes, { most: budget.megabytes }));
  if (budget.megabytesLimit) {
    const kept = current.megabytes <= budget.megabytesLimit;
    remarks.push(`limit ${budget.megabytesLimit}: ${kept ? "ok" : "FAILED"}`);
    if (!kept) process.exitCode = 1;
  }
  printFigure("  memory", current.megabytes, "MB", remarks);
}

/** A command's median time and peak memory, beside the release's. */
export function printComparison(
  name: string,
  measurements: Measurements,
  budget: Budget = {},
): void {
  printTime(name, measurements, budget);
  printSlowdown(measurements);
  printMemory(measurements, budget);
}
