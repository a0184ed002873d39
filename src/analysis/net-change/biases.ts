// The ways in which a loop's own choices move the net change, whatever its edits do.
import type { Obstacle } from "../shared/verdict.js";

export type Bias =
  | "lucky-parents"
  | "favoured-parents"
  | "screened-on-these-tasks"
  | "targets-all-repaired"
  | "shown-tasks-left-out"
  | "kept-by-score"
  | "losers-unscored"
  | "losers-unlisted"
  | "lost-history"
  | "mostly-failures"
  | "mostly-passes"
  | "stopped-early";

interface BiasFacts extends Obstacle {
  direction: "up" | "down";
  /** A mild bias is small beside the interval, so that "no evidence" still stands. */
  mild?: true;
}

export const HOLD_OUT =
  "To settle it, score every parent and child on tasks that the loop never used, and give those " +
  "scores with --held-out (heldOutScores on a plan's input).";

/** The other cure for the parents' luck. */
export function scoreAgain(repeats: number): string {
  return (
    `If scores never vary, show that instead: in each run, score ${repeats} pairs of agent and task ` +
    'again. Add them to outcomes.csv, which "directedness export" writes, with 2 in a column called repeat.'
  );
}

const SCORE_ON_ALL = "To settle it, score every child on all of its parent's tasks.";

export const BIASES: Record<Bias, BiasFacts> = {
  "lucky-parents": {
    direction: "down",
    because:
      "Parents seem to have been chosen for their scores, which aren't shown to be repeatable, so the " +
      "figure is biased downwards: a lucky parent makes its children look worse.",
    remedy: HOLD_OUT,
  },
  "favoured-parents": {
    direction: "down",
    mild: true,
    because:
      "The choice of parents favoured high scores, which aren't shown to be repeatable, so the " +
      "figure is biased downwards a little.",
    remedy: HOLD_OUT,
  },
  "screened-on-these-tasks": {
    direction: "up",
    because: "Children were screened on some of these tasks, so the figure is biased upwards.",
    remedy: HOLD_OUT,
  },
  "targets-all-repaired": {
    direction: "up",
    because:
      "Every target was repaired, so the figure is biased upwards if the log left out " +
      "children that failed theirs.",
    remedy: "If it holds every child, give --all-children (allChildren on a plan's input).",
  },
  "shown-tasks-left-out": {
    direction: "down",
    mild: true,
    because: "The comparison leaves out any gain on the tasks shown, and so errs low.",
    remedy: HOLD_OUT,
  },
  "kept-by-score": {
    direction: "up",
    because:
      "Children that scored worse on these tasks don't count, so the figure is biased upwards.",
    remedy:
      "To settle it, count every child that works: set its column viable to true, and don't filter by kept.",
  },
  "losers-unscored": {
    direction: "up",
    because:
      "The children that were rejected have no scores, and seem to be those that did worse, so " +
      "the figure is biased upwards.",
    remedy:
      "To settle it, log the rejected children's scores too, and set their column viable to true.",
  },
  "losers-unlisted": {
    direction: "up",
    because:
      "No child did worse, and each was the parent of the next, so the figure is biased upwards " +
      "if the log left out the children that lost.",
    remedy:
      "To settle it, log the rejected children and their scores. If the log holds every child, " +
      "give --all-children (allChildren on a plan's input).",
  },
  "lost-history": {
    direction: "up",
    because:
      "The log has lost some attempts, most likely the worse ones, so the figure is biased upwards.",
    remedy:
      "To settle it, keep a record of every attempt, with its parent and its score, and analyse that.",
  },
  "mostly-failures": {
    direction: "up",
    because:
      "Children were scored mostly on tasks that their parent did badly on, so the figure is " +
      "biased upwards.",
    remedy: SCORE_ON_ALL,
  },
  "mostly-passes": {
    direction: "down",
    because:
      "Children were scored mostly on tasks that their parent did well on, so the figure is " +
      "biased downwards.",
    remedy: SCORE_ON_ALL,
  },
  "stopped-early": {
    direction: "down",
    because:
      "Children that did worse were scored on fewer tasks, so the figure is biased downwards: a " +
      "bad start had no chance to even out.",
    remedy: "To settle it, score every child on the same tasks.",
  },
};

/** Each once, in the order of `BIASES`. The strong bias from parents stands for the mild one too. */
export function listBiases(found: readonly Bias[]): Bias[] {
  const hasLuckyParents = found.includes("lucky-parents");
  return (Object.keys(BIASES) as Bias[]).filter(
    (bias) => found.includes(bias) && !(hasLuckyParents && bias === "favoured-parents"),
  );
}
