import { FAILED } from "./grader.js";
import type { MinibatchesByChild } from "./minibatch-scores.js";

type TaskVerdict = [task: number, verdict: number];

/**
 * A parent is chosen for its full evaluation, which is therefore luckier than the minibatch that a
 * child is compared on. Its other minibatches are not, apart from the one that it was itself
 * screened on. These give it a second set of verdicts.
 */
export class OtherMinibatches {
  /** The verdicts of each minibatch, in the order in which their children were proposed. */
  private readonly minibatches: TaskVerdict[][];
  private readonly placeOfChild: Map<string, number>;
  private readonly tasksCovered: number;

  /** `turns` holds each child's place among the run's revisions. */
  constructor(parent: string, byChild: MinibatchesByChild, turns: ReadonlyMap<string, number>) {
    const turnOf = (child: string): number => turns.get(child) ?? Number.MAX_SAFE_INTEGER;
    const children = [...byChild.keys()]
      .filter((child) => child !== parent)
      .sort((a, b) => turnOf(a) - turnOf(b));
    this.placeOfChild = new Map(children.map((child, place) => [child, place]));
    this.minibatches = children.map((child) => impartialVerdicts(byChild.get(child)!));
    this.tasksCovered = new Set(this.minibatches.flat().map(([task]) => task)).size;
  }

  /**
   * The parent's verdicts, by task, from every minibatch but this child's. It takes first those that
   * follow the child's, so that siblings don't all share the luck of one evaluation.
   */
  verdictsFor(child: string): Map<number, number> {
    const { minibatches } = this;
    const placeOfChild = this.placeOfChild.get(child);
    const verdicts = new Map<number, number>();
    for (let step = 0; step < minibatches.length && verdicts.size < this.tasksCovered; step++) {
      const place = ((placeOfChild ?? 0) + step) % minibatches.length;
      if (place === placeOfChild) continue;
      for (const [task, verdict] of minibatches[place]!) {
        if (!verdicts.has(task)) verdicts.set(task, verdict);
      }
    }
    return verdicts;
  }
}

/**
 * A minibatch that the parent passes in full makes no child, and so is missing from the log. A
 * failure that stands alone is therefore there because it failed, perhaps by bad luck, and is left out.
 */
function impartialVerdicts(minibatch: ReadonlyMap<number, number>): TaskVerdict[] {
  const verdicts = [...minibatch];
  const failures = verdicts.filter(([, verdict]) => verdict === FAILED);
  return failures.length > 1 ? verdicts : verdicts.filter(([, verdict]) => verdict !== FAILED);
}
