// The words and numbers that every part of an agent's story shares.
import { listOf } from "../../model/text.js";
import {
  fixed,
  points,
  preciseScore,
  scoreChange,
  scoreText,
  smallChange,
} from "../../report/number-text.js";
import type { AgentStory, ScoreScale, StorySplit, TaskChanges } from "./agent-story.js";

const MOST_NAMES = 8;
export const MOST_STEPS = 15;

/** How much of a story is printed. */
export interface Extent {
  /** Long lists, tables and diffs are whole. */
  all?: boolean;
  /** Every step of the path gets its tasks and its edit, and not just the last. */
  steps?: boolean;
}

/** Passes that score 1 make a mean a rate. */
export function isRate({ passFail, passAt }: ScoreScale): boolean {
  return passFail && passAt <= 1;
}

export function meanText(score: number, scale: ScoreScale): string {
  if (scale.oneScore) return preciseScore(score, scale.oneScore.digits);
  return isRate(scale) ? `${fixed(100 * score, 1)}%` : scoreText(score);
}

export function changeText(change: number, scale: ScoreScale): string {
  if (scale.oneScore) return smallChange(change);
  return isRate(scale) ? points(100 * change) : scoreChange(change);
}

export function taskScoreText(score: number): string {
  return Number.isInteger(score) ? String(score) : scoreText(score);
}

/** Two scores that would print alike get all their digits. */
export function moveText(before: number, after: number): string {
  const looksSame = taskScoreText(before) === taskScoreText(after);
  const print = looksSame && before !== after ? String : taskScoreText;
  return `${print(before)} to ${print(after)}`;
}

export function moveWords({ passFail }: ScoreScale): [up: string, down: string] {
  return passFail ? ["repaired", "broken"] : ["better", "worse"];
}

export function moveCounts(changes: TaskChanges): [up: number, down: number] {
  const { repaired, broken, better, worse } = changes;
  return [(repaired ?? better).length, (broken ?? worse).length];
}

/** Names a split after a title, as in ", test (held out)". Empty where the run has none. */
export function splitSuffix({ splits }: AgentStory, split: StorySplit["split"]): string {
  if (split === undefined) return "";
  const isHeldOut = splits.some((other) => other.split === split && other.heldOut);
  return isHeldOut ? `, ${split} (held out)` : `, ${split}`;
}

/** "Broken (12): a, b and 10 more". */
export function namedList(title: string, items: readonly string[], { all }: Extent): string {
  if (items.length === 0) return `${title}: none`;
  return `${title} (${items.length}): ${listOf(items, all ? Infinity : MOST_NAMES)}`;
}
