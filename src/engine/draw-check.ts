import { sumBy } from "../model/collections.js";
import type { Warn } from "../model/problems.js";
import type { AnalysisSet } from "./eligibility.js";

/** The children of one parent that have been seen so far. */
interface Siblings {
  children: number;
  childrenByTarget: Map<number, number>;
}

/**
 * The tests take each revision's target to be a draw of its own. A study that gives one target to
 * many children has far more pairs of siblings with the same target than such draws would make.
 */
export class DrawCheck {
  private readonly siblingsByParent = new Map<string, Siblings>();
  private sharingPairs = 0;
  private expectedPairs = 0;

  /** A revision with several targets is passed over. */
  add(parent: string, set: AnalysisSet): void {
    const targets = set.filter((member) => member.target);
    if (targets.length > 1) return;
    const { task, weight } = targets[0]!;
    const siblings = this.siblingsOf(parent);
    const withThisTarget = siblings.childrenByTarget.get(task) ?? 0;
    this.sharingPairs += withThisTarget;
    this.expectedPairs += (siblings.children * weight) / sumBy(set, (member) => member.weight);
    siblings.children++;
    siblings.childrenByTarget.set(task, withThisTarget + 1);
  }

  report(warn: Warn): void {
    // The bar is high on purpose: pairs are not quite Poisson, and a false alarm would mislead.
    const mostByChance = this.expectedPairs + 5 * Math.sqrt(this.expectedPairs) + 3;
    if (this.sharingPairs <= mostByChance) return;
    warn(
      "repeated-targets",
      "Children of one parent share a target far more often than separate random draws would " +
        "make them. If one draw served several children, the p of directedness and spread is too " +
        "small: keep one child for each draw with where, or test a contrast clustered by target.",
    );
  }

  private siblingsOf(parent: string): Siblings {
    let siblings = this.siblingsByParent.get(parent);
    if (!siblings) {
      siblings = { children: 0, childrenByTarget: new Map() };
      this.siblingsByParent.set(parent, siblings);
    }
    return siblings;
  }
}
