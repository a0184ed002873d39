import { isSignificant } from "../../stats/power.js";
import { cantTell, type Obstacle, type Verdict } from "../shared/verdict.js";
import type { Spending } from "./gain-cost.js";
import type { GainEstimate, HeldOutGain } from "./gain-result.js";
import { GAIN_ON_SHOWN_TASKS, MANY_TASKS_SHOWN } from "./model-limits.js";
import { ATTEMPTS_UNKNOWN, HELD_OUT_DISAGREES } from "./one-score-gain.js";

/** A run's gain, until the other runs' show how its p is to be adjusted. */
export interface PendingGain {
  gain: Omit<GainEstimate, "verdict" | "cost">;
  spending: Spending;
  /** Why its basis gives no verdict. */
  obstacle?: Obstacle;
  /** In the score's unit. */
  margin?: number;
  /** The model's p if the tasks that the editor saw are counted too. */
  pOnAllTasks?: number;
}

/** Where an editor memorises, most runs get no verdict, and chance alone would make many of the rest a yes. */
const MANY_SHOWN_SHARE = 0.25;
const STRICTER_LEVEL = 0.1;

/** The p that a verdict would rest on. */
export function decisiveP({ gain, obstacle }: PendingGain): number | undefined {
  return obstacle ? undefined : (decidingHeldOut(gain) ?? gain).p;
}

function decidingHeldOut({ basis, heldOut }: PendingGain["gain"]): HeldOutGain | undefined {
  return basis === "held-out" ? heldOut : undefined;
}

export function verdictOn(
  { gain, obstacle, margin, pOnAllTasks }: PendingGain,
  p: number | undefined,
  alpha: number,
): Verdict {
  if (gain.best === gain.seed) return { answer: "no-evidence" };
  if (p === undefined) return cantTell(obstacle!);
  const heldOut = decidingHeldOut(gain);
  const estimate = heldOut?.difference ?? gain.estimate!;
  if (isSignificant(p, alpha)) {
    const sawMany = !heldOut && (gain.shown?.tasks ?? 0) > MANY_SHOWN_SHARE * gain.tasks;
    if (sawMany && !isSignificant(p, STRICTER_LEVEL * alpha)) return cantTell(MANY_TASKS_SHOWN);
    if (!heldOut && gain.heldOut && gain.heldOut.difference * estimate <= 0) {
      return cantTell(HELD_OUT_DISAGREES);
    }
    return { answer: estimate > 0 ? "yes" : "harm" };
  }

  const { attemptsAssumed, noise, sameCode } = gain.oneScore ?? {};
  if (!heldOut && attemptsAssumed && noise?.sd && !sameCode) return cantTell(ATTEMPTS_UNKNOWN);
  const restsOnShownTasks =
    !heldOut &&
    estimate > 0 &&
    isSignificant(pOnAllTasks!, alpha) &&
    !isSignificant(gain.p!, alpha);
  if (restsOnShownTasks) return cantTell(GAIN_ON_SHOWN_TASKS);
  // The model shrinks a lone real effect too far to rule one out.
  const isRuledOut = margin !== undefined && (heldOut?.upperBound ?? Infinity) < margin;
  return { answer: isRuledOut ? "ruled-out" : "no-evidence" };
}
