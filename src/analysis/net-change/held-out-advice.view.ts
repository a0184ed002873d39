// Net change is computed without the scores that a few agents got after the run, so its remedy can't know of them.
import type { CoreResults } from "../../engine/core-results.js";
import type { GainEntry } from "../gain/compute.js";
import { HOLD_OUT } from "./biases.js";

const EXTEND_HELD_OUT =
  "To settle it, score every parent and child on the held-out tasks. If the run made its own " +
  'held-out scores, add these to the tables that "directedness export" writes, and analyse those. ' +
  "If you gave them, give these in the same file.";

/** A second set of held-out scores would replace the run's own, or be refused. */
export function withHeldOutAdvice(text: string, { analyses }: CoreResults): string {
  const hasHeldOut = analyses
    .filter((entry): entry is GainEntry => entry.kind === "gain")
    .flatMap(({ runs }) => runs)
    .some(({ result }) => result.agents?.some(({ heldOut }) => heldOut !== undefined));
  return hasHeldOut ? text.replace(HOLD_OUT, EXTEND_HELD_OUT) : text;
}
