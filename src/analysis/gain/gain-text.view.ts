// How a gain's numbers are printed: in points for passes and failures, and otherwise as scores.
import type { Interval } from "../../stats/conventions.js";
import { fixed, interval, points, scoreChange, scoreText } from "../../report/number-text.js";
import type { GainEstimate } from "./gain-result.js";

export interface GainUnit {
  /** What a value is multiplied by on an axis. */
  factor: number;
  score: (value: number) => string;
  change: (value: number) => string;
  /** Follows a printed change. */
  suffix: string;
  name: string;
}

const IN_POINTS: GainUnit = {
  factor: 100,
  score: (value) => `${fixed(100 * value, 1)}%`,
  change: (value) => points(100 * value),
  suffix: " points",
  name: "points",
};

export const IN_SCORE: GainUnit = {
  factor: 1,
  score: scoreText,
  change: scoreChange,
  suffix: "",
  name: "score",
};

export function unitOf({ passFail }: GainEstimate): GainUnit {
  return passFail ? IN_POINTS : IN_SCORE;
}

/** False where every run has one score an agent. */
export function haveTasks(runs: readonly { result: GainEstimate }[]): boolean {
  return runs.length === 0 || runs.some(({ result }) => !result.oneScore);
}

/** The gain to expect on fresh tasks, from what the verdict rests on. Undefined where that doesn't hold. */
export function expectedGain(
  gain: GainEstimate,
): { estimate: number; interval?: Interval } | undefined {
  const { heldOut, estimate, interval: range } = gain;
  if (heldOut && gain.basis === "held-out") {
    if (gain.verdict.answer === "cant-tell") return undefined;
    return { estimate: heldOut.difference, interval: heldOut.interval };
  }
  const holds = gain.interpretation === "test" && gain.best !== gain.seed;
  return holds ? { estimate: estimate!, interval: range } : undefined;
}

/** "+26.0 points [+17.0, +34.0]". */
export function gainText(value: number, range: Interval | undefined, unit: GainUnit): string {
  const text = `${unit.change(value)}${unit.suffix}`;
  return range ? `${text} ${interval(range, unit.change)}` : text;
}

export function chanceText(chance: number): string {
  if (chance < 0.005) return "<1%";
  return chance > 0.995 ? ">99%" : `${fixed(100 * chance, 0)}%`;
}

/** A count of calls is whole, and money is not. */
export function costText(cost: number): string {
  return Number.isInteger(cost) ? String(cost) : fixed(cost, 2);
}

/** A seed's name, such as "initial", may not read as a name in a sentence. */
export function agentText(agent: string, seed: string): string {
  if (agent !== seed) return agent;
  return seed === "seed" ? "the seed" : `the seed (${seed})`;
}
