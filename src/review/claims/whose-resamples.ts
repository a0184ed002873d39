// Whether printed numbers come from the very resamples that a rerun draws.
import { isSound } from "../first-release.js";
import type { VerifiedLock } from "../verify-lock.js";

/** A lock records no resampler, and every release so far has had this one. */
const RESAMPLER_OF_LOCKS = 1;

export interface Draws {
  /** `same` compares exactly. The others allow for Monte Carlo error. */
  resamples: "same" | "other" | "unknown";
  /** How that is known. */
  because: string;
}

/** `stated` is the claims' `resampler`. A seed in the plan is no proof: a paper's own code ignores it. */
export function drawsOf(stated: string | undefined, resampler: number, lock?: VerifiedLock): Draws {
  if (stated === "other") {
    return { resamples: "other", because: "the claims say that other code drew the resamples" };
  }
  if (stated === undefined && !isSound(lock)) {
    return { resamples: "unknown", because: "nothing says that this tool drew the resamples" };
  }
  const used = stated === undefined ? RESAMPLER_OF_LOCKS : Number(stated);
  if (used !== resampler) {
    return {
      resamples: "other",
      because: `the numbers come from resampler ${used}, and this release has ${resampler}`,
    };
  }
  const because =
    stated === undefined
      ? "the plan's lock fixes the seed"
      : "the claims say that this tool made them from this plan";
  return { resamples: "same", because };
}
