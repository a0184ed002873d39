// Tells a real loss of speed from the noise of the machine.
import { mean } from "simple-statistics";
import { meanOf, tInterval } from "../../src/stats/t-test.js";

/** This build may take this many times as long as the release. */
export const ALLOWED_RATIO = 1.25;

export interface Slowdown {
  /** This build's time over the release's: the geometric mean of the rounds' ratios. */
  ratio: number;
  /** The 95% interval of that ratio, from how much the rounds disagree. */
  interval: [number, number];
  /** "unsure" means that the ratio is above the allowed one, but by less than the noise. */
  verdict: "ok" | "unsure" | "loss";
}

/** Takes the times of at least two rounds, paired by round. */
export function slowdownOf(currentSeconds: number[], releaseSeconds: number[]): Slowdown {
  const logRatios = currentSeconds.map((time, round) => Math.log(time / releaseSeconds[round]!));
  const ratio = Math.exp(mean(logRatios));
  const estimate = meanOf(logRatios);
  // There is no estimate of the noise if every round gave the same ratio.
  const [low = ratio, high = ratio] = estimate ? tInterval(estimate).map(Math.exp) : [];

  let verdict: Slowdown["verdict"] = "ok";
  if (ratio > ALLOWED_RATIO) verdict = low > ALLOWED_RATIO ? "loss" : "unsure";
  return { ratio, interval: [low, high], verdict };
}
