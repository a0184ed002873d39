// Finds the revisions that were given one draw of targets, within a run or across runs. A log never
// says so, and the sign is that a parent's targets repeat far more than separate draws would.
import { groupBy, sumBy } from "../model/collections.js";
import type { Revision } from "../model/run.js";
import type { TargetDraw } from "./target-draws.js";

/** The revisions that are taken, so far, to have had one draw. */
interface Candidate {
  /** Equal for equal targets of one parent. */
  targets: number;
  chance: number;
  members: TargetDraw[];
}

/** One parent's draws, in the order of the runs and then of their steps. */
type Sequence = Candidate[];

/** A sheet that is longer than this is found by the count of all pairs. */
const LONGEST_PERIOD = 500;

/** How often chance alone may pass for a period. It is low, since a false alarm changes the test. */
const FALSE_ALARMS = 0.001;

/** Each list holds two revisions or more. It is empty where targets recur only as chance has them. */
export function sharedDrawsIn(draws: readonly TargetDraw[]): TargetDraw[][] {
  const byParent = groupBy(draws, ({ parent }) => parent);
  let sequences = [...byParent.values()].map(sequenceOf);
  for (let period = periodOf(sequences); period > 0; period = periodOf(sequences)) {
    sequences = sequences.map((sequence) => joinedAt(period, sequence));
  }
  if (hasTooManyPairs(sequences)) sequences = sequences.map(joinedByTargets);
  return sequences.flatMap((sequence) =>
    sequence.map(({ members }) => members).filter((members) => members.length > 1),
  );
}

/** A number for each shared draw, by the revisions that were given it. */
export function drawNumbers(shared: readonly TargetDraw[][]): Map<Revision, number> {
  return new Map(
    shared.flatMap((members, number) => members.map(({ revision }) => [revision, number] as const)),
  );
}

function sequenceOf(draws: readonly TargetDraw[]): Sequence {
  const numbers = new Map<string, number>();
  return draws.map((draw) => {
    if (!numbers.has(draw.targets)) numbers.set(draw.targets, numbers.size);
    return { targets: numbers.get(draw.targets)!, chance: draw.chance, members: [draw] };
  });
}

/**
 * The distance at which targets repeat beyond chance, or 0. It is 1 where the arms of a study follow
 * each other, and a sheet's length where one run or arm after another works through it.
 */
function periodOf(sequences: readonly Sequence[]): number {
  const matches = new Float64Array(LONGEST_PERIOD + 1);
  const expected = new Float64Array(LONGEST_PERIOD + 1);
  for (const sequence of sequences) {
    for (const [index, { targets, chance }] of sequence.entries()) {
      for (let period = Math.min(index, LONGEST_PERIOD); period > 0; period--) {
        matches[period]! += Number(sequence[index - period]!.targets === targets);
        expected[period]! += chance;
      }
    }
  }
  const surprises = matches.map((count, period) => surpriseOf(count, expected[period]!));
  const periodsTried = expected.filter((count) => count > 0).length;
  const greatest = Math.max(...surprises);
  const isBeyondChance = greatest > Math.log(Math.max(1, periodsTried) / FALSE_ALARMS);
  return isBeyondChance ? surprises.indexOf(greatest) : 0;
}

/** Minus the log of Chernoff's bound on the chance of this many rare events. */
function surpriseOf(count: number, expected: number): number {
  return count > expected ? count * Math.log(count / expected) - count + expected : 0;
}

function joinedAt(period: number, sequence: Sequence): Sequence {
  const joinedTo: Candidate[] = [];
  for (const [index, candidate] of sequence.entries()) {
    const earlier = joinedTo[index - period];
    const isRepeat = earlier?.targets === candidate.targets;
    if (isRepeat) earlier.members.push(...candidate.members);
    joinedTo.push(isRepeat ? earlier : { ...candidate, members: [...candidate.members] });
  }
  return [...new Set(joinedTo)];
}

/** Whether, in whatever order, far more pairs have equal targets than separate draws would give. */
function hasTooManyPairs(sequences: readonly Sequence[]): boolean {
  let pairs = 0;
  let expected = 0;
  for (const sequence of sequences) {
    const alike = groupBy(sequence, ({ targets }) => targets).values();
    pairs += sumBy(alike, ({ length }) => (length * (length - 1)) / 2);
    expected += sumBy(sequence.entries(), ([earlier, { chance }]) => earlier * chance);
  }
  // Pairs overlap, so their count has a longer tail than Poisson's, and the bar is higher.
  return pairs > expected + 4 * Math.sqrt(expected) + 2;
}

/** With no order to go by, a target that recurred by chance is joined too, which costs only power. */
function joinedByTargets(sequence: Sequence): Sequence {
  return [...groupBy(sequence, ({ targets }) => targets).values()].map((alike) => ({
    ...alike[0]!,
    members: alike.flatMap(({ members }) => members),
  }));
}
