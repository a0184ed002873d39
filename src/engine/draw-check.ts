import { sumBy } from "../model/collections.js";
import type { Warn } from "../model/problems.js";
import type { AnalysisSet } from "./eligibility.js";

/**
 * The tests take each revision's target to be a draw of its own. A study that gives one target to
 * many children has far more pairs of siblings with the same target than such draws would make.
 */
export class DrawCheck {
  private readonly parents = new Map<string, { children: number; uses: Map<number, number> }>();
  private pairs = 0;
  private expected = 0;

  add(parent: string, set: AnalysisSet): void {
    const [target, second] = set.filter((member) => member.target);
    if (second) return;
    const own = this.parents.get(parent) ?? { children: 0, uses: new Map<number, number>() };
    this.parents.set(parent, own);
    const uses = own.uses.get(target!.task) ?? 0;
    this.pairs += uses;
    this.expected += (own.children * target!.weight) / sumBy(set, (member) => member.weight);
    own.children++;
    own.uses.set(target!.task, uses + 1);
  }

  report(warn: Warn): void {
    // A deliberately high bar: pairs are not quite Poisson, and this must not cry wolf.
    if (this.pairs <= this.expected + 5 * Math.sqrt(this.expected) + 3) return;
    warn(
      "repeated-targets",
      "Children of one parent share a target far more often than separate random draws would " +
        "make them. If one draw served several children, the p of directedness and spread is too " +
        "small: keep one child for each draw with where, or test a contrast clustered by target.",
    );
  }
}
