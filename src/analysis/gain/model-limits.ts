// The logs for which the model fails. It must see the agents that selection passed over.
import { hasNearlyAll } from "../../engine/seed-and-best.js";
import { BIASES } from "../net-change/biases.js";
import { allBirths } from "../net-change/child-choice.js";
import {
  hasLostHistory,
  hasUnloggedCheck,
  hasUnscoredLosers,
  listsNoLoser,
  mayOmitLosers,
} from "../net-change/missing-losers.js";
import type { Obstacle } from "../shared/verdict.js";
import type { ScoredSubject } from "../compare/aligned-scores.js";

export const FEWEST_TASKS = 10;

export const SCORE_FRESH =
  "To settle it, score the seed and the best on tasks that the loop never used, and give those " +
  "scores with --held-out.";

export const TOO_FEW_TASKS: Obstacle = {
  because: `With fewer than ${FEWEST_TASKS} tasks, the scores can't show how much of a lead is luck.`,
  remedy: SCORE_FRESH,
};

export const NO_VARIATION: Obstacle = {
  because:
    "Agents differ by the same amount on every task, which can't show how much of a lead is luck.",
  remedy: SCORE_FRESH,
};

export const BEST_PARTLY_SCORED: Obstacle = {
  because: "The best was scored on too few of the seed's tasks.",
  remedy: SCORE_FRESH,
};

export const ALL_TASKS_SHOWN: Obstacle = {
  because:
    "The editor saw nearly all of these tasks on the way to the best, so the gain may be memorised.",
  remedy: SCORE_FRESH,
};

export const GAIN_ON_SHOWN_TASKS: Obstacle = {
  because:
    "The gain is credible only if the tasks that the editor saw are counted, and there it may be " +
    "memorised, or the screen may have chosen it.",
  remedy: SCORE_FRESH,
};

export const MORE_ON_SHOWN_TASKS: Obstacle = {
  because:
    "The gain is far smaller without the tasks that the editor saw, so much of it may be memorised.",
  remedy: SCORE_FRESH,
};

export const MANY_TASKS_SHOWN: Obstacle = {
  because:
    "The editor saw over a quarter of these tasks, and the others don't show the gain clearly enough.",
  remedy: SCORE_FRESH,
};

const STOPPED_EARLY: Obstacle = {
  because:
    "Many children were dropped after a few of these tasks, so those that were scored in full are " +
    "the lucky ones.",
  remedy: SCORE_FRESH,
};

const CHECKED_FIRST: Obstacle = {
  because:
    "Children that failed a check were never scored, so the log can't show how much of the best's lead is luck.",
  remedy: SCORE_FRESH,
};

const NO_LOSER: Obstacle = {
  because:
    "No child in the log did worse than its parent, so it may hold only agents that were chosen " +
    "from among more.",
  remedy: BIASES["losers-unlisted"].remedy,
};

/** A gate that stops fewer of the children that work moves the estimate little. */
const MOST_STOPPED_SHARE = 0.2;

/** Why the log's agents are not a fair sample of those that the loop tried, if they aren't. */
export function hiddenSelectionIn(
  scored: ScoredSubject,
  tasks: readonly number[],
): Obstacle | undefined {
  const brood = { ...scored, births: [], repeatable: false };
  const births = allBirths(brood);
  if (hasLostHistory(brood)) return withFreshTasks(BIASES["lost-history"]);
  if (hasUnscoredLosers(brood, undefined)) {
    return hasUnloggedCheck(brood) ? CHECKED_FIRST : withFreshTasks(BIASES["losers-unscored"]);
  }
  if (mayOmitLosers([brood], undefined)) return withFreshTasks(BIASES["losers-unlisted"]);
  if (listsNoLoser(brood)) return withFreshTasks(NO_LOSER);

  const children = births.map(({ child }) => scored.scorebook.meritsOf(child));
  // A child that scores nothing has crashed, and was not just unlucky.
  const working = children.filter((merits) => tasks.some((task) => merits[task]));
  const stopped = working.filter((merits) => !hasNearlyAll(merits, tasks));
  return stopped.length > MOST_STOPPED_SHARE * working.length ? STOPPED_EARLY : undefined;
}

/** Net change's reasons speak of its own figure, which the gain's row doesn't show. */
function withFreshTasks({ because, remedy }: Obstacle): Obstacle {
  return {
    because: because.replace("the figure is", "an estimate of the gain would be"),
    remedy: `${remedy} Or give held-out scores with --held-out.`,
  };
}
