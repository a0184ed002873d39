// Two agents compared task by task, where neither was chosen by its scores on these tasks.
import { sameScore } from "../../model/scores.js";
import type { Interval } from "../../stats/conventions.js";
import { mean } from "../../stats/libraries.js";
import { twoWayChange } from "../../stats/two-way-change.js";
import { oneChildTest, scoresTest, type ChangeTest } from "../net-change/change-test.js";
import { changesBetween } from "../net-change/task-changes.js";

/** All but the two scores are signed so that positive is better, and all are in the score's own unit. */
export interface PairedScores {
  /** Those that both were scored on. */
  tasks: number;
  before: number;
  after: number;
  difference: number;
  /** The tasks on which the second did better, and worse. */
  better: number;
  worse: number;
  /** McNemar's exact test where every score is 0 or full marks, and otherwise Student's, allowing for skew. */
  test: "mcnemar" | "paired-t";
  /** These three are absent where the differences don't vary, and so can't show their own error. */
  interval?: Interval;
  /** Two-sided. */
  p?: number;
  /** The one-sided 95% limit, which a margin is compared with. */
  upperBound?: number;
}

const POINTS = 100;

/** The merits are by task, as a scorebook gives them. Undefined if none of `among` has both. */
export function pairScores(
  before: Float64Array,
  after: Float64Array,
  among: readonly number[],
  direction: 1 | -1,
  fullMarks = 1,
): PairedScores | undefined {
  const { tasks, changes } = changesBetween(before, after, among);
  if (tasks.length === 0) return undefined;
  const first = Array.from(tasks, (task) => before[task]!);
  const second = Array.from(tasks, (task) => after[task]!);
  const better = changes.filter((change) => change > 0).length;
  const worse = changes.filter((change) => change < 0).length;
  const isBinary = [...first, ...second].every(
    (merit) => merit === 0 || sameScore(merit, direction * fullMarks),
  );
  const test = isBinary
    ? binaryTest(better, worse, tasks.length, fullMarks)
    : gradedTest(changes, better + worse);
  return {
    tasks: tasks.length,
    before: direction * mean(first) + 0,
    after: direction * mean(second) + 0,
    difference: mean([...changes]),
    better,
    worse,
    test: isBinary ? "mcnemar" : "paired-t",
    ...test,
  };
}

function binaryTest(better: number, worse: number, tasks: number, fullMarks: number): ChangeTest {
  const { interval, p, upperBound } = oneChildTest(better, worse, tasks);
  const inScores = (points: number): number => (points / POINTS) * fullMarks;
  return {
    interval: [inScores(interval![0]), inScores(interval![1])],
    p,
    upperBound: inScores(upperBound!),
  };
}

/** However alike a few changes are, their signs alone could have come out so with this chance. */
function gradedTest(changes: Float64Array, changed: number): ChangeTest {
  const tasks = Uint32Array.from(changes.keys());
  const row = { parent: "before", child: "after", tasks, changes, repeatable: false };
  const test = scoresTest(twoWayChange([row], changes.length));
  const leastP = Math.min(1, 2 ** (1 - changed));
  return test.p === undefined ? test : { ...test, p: Math.max(test.p, leastP) };
}
