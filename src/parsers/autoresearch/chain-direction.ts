// Works out which way is better from what the agent kept and what it discarded.
import type { Experiment } from "./experiment.js";

/** The agent also keeps an edit for being simpler, so some decisions go against the score. */
const LEAST_SHARE = 0.75;
const LEAST_KEPT_SHARE = 2 / 3;
const LEAST_DECISIONS = 3;

export interface Link {
  parent: Experiment;
  child: Experiment;
}

/** How many children scored below their parents, and how many above. */
export interface Moves {
  fell: number;
  rose: number;
}

export function movesOf(links: readonly Link[], status: "keep" | "discard"): Moves {
  const changes = links
    .filter(({ child }) => child.status === status)
    .map(({ parent, child }) => (child.score ?? NaN) - (parent.score ?? NaN));
  return {
    fell: changes.filter((change) => change < 0).length,
    rose: changes.filter((change) => change > 0).length,
  };
}

/** Whether lower is better. Undefined unless the kept edits point one way, and the rest agree. */
export function inferDirection(links: readonly Link[]): boolean | undefined {
  const kept = movesOf(links, "keep");
  const discarded = movesOf(links, "discard");
  const keptMoves = kept.fell + kept.rose;
  if (keptMoves === 0 || Math.max(kept.fell, kept.rose) / keptMoves < LEAST_KEPT_SHARE) {
    return undefined;
  }
  const lowerIsBetter = kept.fell > kept.rose;
  const agreeing = lowerIsBetter ? kept.fell + discarded.rose : kept.rose + discarded.fell;
  const decisions = keptMoves + discarded.fell + discarded.rose;
  const isSettled = agreeing >= LEAST_DECISIONS && agreeing / decisions >= LEAST_SHARE;
  return isSettled ? lowerIsBetter : undefined;
}
