import type { Margins } from "../../model/options.js";
import { isSignificant } from "../../stats/power.js";
import { cantTell, type Verdict } from "../shared/verdict.js";
import type { GainEstimate } from "./gain-result.js";
import { GAIN_ON_SHOWN_TASKS } from "./model-limits.js";
import type { Modelling } from "./modelled-gain.js";

/** A run's gain, until the other runs' show how its p is to be adjusted. */
export interface PendingGain extends Pick<Modelling, "obstacle" | "pOnAllTasks"> {
  gain: Omit<GainEstimate, "verdict">;
}

const POINTS = 100;

/** The p that a verdict would rest on. */
export function decisiveP({ gain, obstacle }: PendingGain): number | undefined {
  if (gain.basis === "held-out") return gain.heldOut!.p;
  return obstacle ? undefined : gain.p;
}

export function verdictOn(
  { gain, obstacle, pOnAllTasks }: PendingGain,
  p: number | undefined,
  { alpha, margin, scoreMargin }: Margins & { alpha: number },
): Verdict {
  if (gain.best === gain.seed) return { answer: "no-evidence" };
  if (p === undefined) return cantTell(obstacle!);
  const heldOut = gain.basis === "held-out" ? gain.heldOut : undefined;
  const estimate = heldOut?.difference ?? gain.estimate!;
  if (isSignificant(p, alpha)) return { answer: estimate > 0 ? "yes" : "harm" };

  const restsOnShownTasks =
    !heldOut &&
    estimate > 0 &&
    isSignificant(pOnAllTasks!, alpha) &&
    !isSignificant(gain.p!, alpha);
  if (restsOnShownTasks) return cantTell(GAIN_ON_SHOWN_TASKS);
  const least = gain.passFail ? margin && margin / POINTS : scoreMargin;
  const isRuledOut = least !== undefined && (heldOut ?? gain).upperBound! < least;
  return { answer: isRuledOut ? "ruled-out" : "no-evidence" };
}
