// The faults of a design that make the tests of targets mere descriptions, each with its cure.
import type { Obstacle } from "./verdict.js";

/** Stable across releases. Later releases may add to them. */
export type Flaw =
  | "not-random"
  | "target-first"
  | "target-repeated"
  | "target-inherited"
  | "nearly-all-repaired"
  | "unstated-screen"
  | "probe-after-screen"
  | "probe-threshold"
  | "probe-same-draws"
  | "shared-target-sets"
  | "shared-draws"
  | "uneven-weights"
  | "unknown";

export const FLAWS: Record<Flaw, Obstacle> = {
  "not-random": {
    because:
      "Targets were not drawn at random, so they may be easier or harder to repair than the other failures.",
    remedy: "Draw each target at random from the parent's failures.",
  },
  "target-first": {
    because:
      "Children were evaluated on their targets more often than on the other failures. A loop that " +
      "tries the target first, and goes on only if it passes, looks directed with a blind editor.",
    remedy:
      "Evaluate every child, whatever became of its target, on tasks chosen without regard to it.",
  },
  "target-repeated": {
    because:
      "Children were run on their targets another number of times than on the other failures, " +
      "which changes a target's chance of passing.",
    remedy: "Give --repeats first, or run every task equally often.",
  },
  "target-inherited": {
    because:
      "A child's target was often its parent's own target again. A loop that keeps a target " +
      "until it is repaired dwells on the hardest ones.",
    remedy: "Draw each target afresh and at random from the parent's failures.",
  },
  "nearly-all-repaired": {
    because:
      "Nearly every child repaired a target. A very good editor gives that, and so does a blind " +
      "one whose other children were never logged.",
    remedy:
      "If children were kept only when they improved on what they were shown, give --draw screened. " +
      "If the log holds every child, give --all-children (allChildren on a plan's input).",
  },
  "unstated-screen": {
    because:
      "The outcomes hold minibatch scores, so children were probably screened, which makes even a " +
      "blind editor look directed.",
    remedy:
      "If they were, give --draw screened. If every child was evaluated in full, give --draw random.",
  },
  "probe-after-screen": {
    because:
      "The probe scored accepted children more often than rejected ones, which makes even a blind " +
      "editor look directed.",
    remedy: "Score every child on its controls, accepted or not.",
  },
  "probe-threshold": {
    because:
      "The probe didn't score children on the controls where their parents did best, and at this " +
      "threshold some of those are failures.",
    remedy: "Set --pass-at to the score that the probe took for a pass.",
  },
  "probe-same-draws": {
    because:
      "The probe drew the same tasks at the same steps in several runs, so those runs are not " +
      "independent.",
    remedy: "Read each run's own answer. In new runs, give each probe its own seed, or none.",
  },
  "shared-target-sets": {
    because:
      "Children of one parent were given the same set of several targets, which separate random " +
      "draws would hardly do.",
    remedy:
      "Draw each child's targets afresh and at random. If one random draw served several children, " +
      "keep one of them with where in a plan.",
  },
  "shared-draws": {
    because:
      "These counts are of revisions that shared their draws, and counts can't show how those depend on each other.",
    remedy: "Analyse the logs that the counts came from.",
  },
  "uneven-weights": {
    because:
      "Several targets were drawn at once from a pool with unequal weights, and the test knows " +
      "only an even draw of several.",
    remedy:
      "Draw one target a revision, or give every failure the same chance of being the target.",
  },
  unknown: {
    because: "The column flaw of these counts marks them as unfit for a test.",
    remedy: "Analyse the logs that the counts came from.",
  },
};

/** The flaw that a table of counts names. One from a later release still withdraws the verdict. */
export function flawNamed(name: string | undefined): Flaw | undefined {
  if (name === undefined) return undefined;
  return Object.hasOwn(FLAWS, name) ? (name as Flaw) : "unknown";
}
