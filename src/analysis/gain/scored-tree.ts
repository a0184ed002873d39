// What the model needs of a family: each agent's mean, and how much pairs of agents differ by task.
import { BREAKING_LOSS, type ScoredTree } from "../../stats/gain-posterior.js";
import type { PairVariance } from "../../stats/inherited-luck.js";
import type { Member } from "./family.js";

/** Each agent is paired with its ancestors this far back, and with the agents this far before it in the list. */
const REACHES = [1, 2, 3, 5, 8, 13, 21, 34];
/** Luck has faded by then, and looking no further keeps the cost linear in the agents. */
const FURTHEST = 60;

export function scoredTreeOf(family: readonly Member[], tasks: readonly number[]): ScoredTree {
  const filled = filledMerits(family, tasks);
  return {
    parents: Int32Array.from(family, ({ parent }) => parent),
    steps: Float64Array.from(family, ({ steps }) => steps),
    scores: Float64Array.from(filled, (merits) => meanDifference(filled[0]!, merits)),
    changeVariances: Float64Array.from(family, ({ parent, merits }) =>
      parent < 0 ? 0 : differenceVariance(family[parent]!.merits, merits, tasks),
    ),
    tasks: tasks.length,
  };
}

/** On a task without a score, an agent is taken to differ from its parent as it does on the others. */
function filledMerits(family: readonly Member[], tasks: readonly number[]): Float64Array[] {
  const filled: Float64Array[] = [];
  for (const { parent, merits } of family) {
    const scored = Float64Array.from(tasks, (task) => merits[task]!);
    const before = filled[parent] ?? scored;
    const change = meanDifference(before, scored);
    filled.push(
      scored.map((merit, task) => (Number.isNaN(merit) ? before[task]! + change : merit)),
    );
  }
  return filled;
}

/** Over the tasks that both have. */
export function meanDifference(before: Float64Array, after: Float64Array): number {
  let total = 0;
  let count = 0;
  for (let task = 0; task < before.length; task++) {
    const difference = after[task]! - before[task]!;
    if (Number.isNaN(difference)) continue;
    total += difference;
    count++;
  }
  return count > 0 ? total / count : 0;
}

/** A sample of the pairs, which holds every parent with its child. */
export function pairVariancesOf(
  family: readonly Member[],
  tasks: readonly number[],
): PairVariance[] {
  const pairs: PairVariance[] = [];
  const broken = family.map(({ merits }) => isFarBelow(family[0]!.merits, merits, tasks));
  for (const [index, { merits }] of family.entries()) {
    for (const partner of partnersOf(family, index)) {
      // Two broken agents fail alike, which would make luck look smaller than it is.
      if (broken[index] && broken[partner]) continue;
      const distance = distanceBetween(family, index, partner);
      const variance = differenceVariance(family[partner]!.merits, merits, tasks);
      pairs.push({ distance, variance });
    }
  }
  return pairs;
}

function isFarBelow(seed: Float64Array, merits: Float64Array, tasks: readonly number[]): boolean {
  const standardError = Math.sqrt(differenceVariance(seed, merits, tasks) / tasks.length);
  return meanDifference(seed, merits) < -BREAKING_LOSS * standardError;
}

function partnersOf(family: readonly Member[], index: number): Set<number> {
  const partners = new Set(REACHES.map((reach) => index - reach).filter((other) => other >= 0));
  let ancestor = family[index]!.parent;
  for (let reach = 1; ancestor >= 0 && reach <= REACHES.at(-1)!; reach++) {
    if (REACHES.includes(reach)) partners.add(ancestor);
    ancestor = family[ancestor]!.parent;
  }
  return partners;
}

/** In edits. Ancestors come earlier in the list, so the later of the two is never the other's. */
function distanceBetween(family: readonly Member[], first: number, second: number): number {
  let distance = 0;
  while (first !== second && distance < FURTHEST) {
    const later = family[Math.max(first, second)]!;
    second = Math.min(first, second);
    first = later.parent;
    distance += later.steps;
  }
  return Math.min(distance, FURTHEST);
}

/** The sample variance over the tasks that both have, by Welford's method. */
function differenceVariance(
  before: Float64Array,
  after: Float64Array,
  tasks: readonly number[],
): number {
  let count = 0;
  let mean = 0;
  let squares = 0;
  for (const task of tasks) {
    const difference = after[task]! - before[task]!;
    if (Number.isNaN(difference)) continue;
    count++;
    const deviation = difference - mean;
    mean += deviation / count;
    squares += deviation * (difference - mean);
  }
  return count > 1 ? squares / (count - 1) : 0;
}
