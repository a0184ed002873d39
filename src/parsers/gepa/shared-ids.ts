// Training and validation ids both count from 0, and nothing records whether they are the same
// tasks. These are the checks for a run in which they are taken to differ.
import { sumBy } from "../../model/collections.js";
import type { Warn } from "../../model/problems.js";
import { count } from "../../model/text.js";
import type { History } from "./history.js";
import type { Matches } from "./match-candidates.js";

/** Two different sets would hardly agree on this many failures, and on as many passes. */
const CONVINCING_AGREEMENT = 15;

/** For each candidate, the validation ids whose scores are really training scores. */
export type LeakedIds = ReadonlyMap<number, ReadonlySet<string>>;

/** A leaky cache took a training task's score for that of the validation task with the same id. */
export function findLeakedIds(history: History, matches: Matches, warn: Warn): LeakedIds {
  const { label, candidates, leakyCache } = history;
  if (!leakyCache) return new Map();
  const leaked = new Map([...matches].map(([{ shown }, index]) => [index, new Set(shown)]));
  const leakedScores = sumBy(
    leaked,
    ([index, ids]) => candidates.get(index)!.validation.filter(([id]) => ids.has(id)).length,
  );
  if (leakedScores > 0) {
    warn(
      "cache-leak",
      "This version of GEPA cached training and validation scores under the same ids, so a " +
        "candidate's validation scores at the ids of the minibatch that made it are really " +
        "training scores. They count as not evaluated; GEPA's own averages still hold them. " +
        "If the two sets are the same tasks, nothing leaked: give --same-tasks.",
      `${label} (${count(leakedScores, "such score")})`,
    );
  }
  return leaked;
}

export function warnIfSameTasksLikely({ label, candidates, proposals }: History, warn: Warn): void {
  const validationOf = new Map(
    [...candidates].map(([index, { validation }]) => [index, new Map(validation)]),
  );
  const pairs = proposals.flatMap(({ parents, shown, before = [] }) =>
    before.map((training, i) => ({
      training,
      validation: validationOf.get(parents[0]!)!.get(shown[i]!),
    })),
  );
  if (pairs.some(({ training, validation }) => training !== validation)) return;
  const passes = pairs.filter(({ training }) => training >= 1).length;
  if (Math.min(passes, pairs.length - passes) < CONVINCING_AGREEMENT) return;
  warn(
    "same-tasks-likely",
    "Training and validation tasks were taken to differ, yet the parents' minibatch scores all " +
      "equal their validation scores at the same ids. If they are the same tasks, give --same-tasks.",
    `${label} (${count(pairs.length, "score")})`,
  );
}
