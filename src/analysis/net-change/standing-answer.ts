// A claim stands only if no bias pushes the figure towards it.
import type { Margins } from "../../model/options.js";
import { cantTell, type Answer, type Obstacle, type Verdict } from "../shared/verdict.js";
import { BIASES, type Bias } from "./biases.js";
import { FEW_CHILDREN, ONE_TASK, type ChangeTest } from "./change-test.js";
import type { Unit } from "./task-changes.js";

export interface Standards extends Margins {
  alpha: number;
}

/** A mean change, with all that its verdict depends on. */
export interface Evidence {
  test: ChangeTest;
  mean: number;
  unit: Unit;
  biases: readonly Bias[];
}

export function marginIn(unit: Unit, margins: Margins): number | undefined {
  return unit === "scores" ? margins.scoreMargin : margins.margin;
}

export function standingAnswer(evidence: Evidence, standards: Standards): Verdict {
  const { test, biases } = evidence;
  if (test.p === undefined) return cantTell(untestable(test.absent!.p!));
  const claims = claimsOf(evidence, standards);
  const answer = claims.find((claim) => !biasTowards(claim, biases));
  if (answer) return { answer };
  const { because, remedy } = BIASES[biasTowards(claims.at(-1)!, biases)!];
  return cantTell({ because, remedy });
}

/** What the numbers would say if nothing biased them, the strongest claim first. */
function claimsOf({ test, mean, unit }: Evidence, standards: Standards): Answer[] {
  const { p = 1, pAdjusted = p, upperBound = Infinity } = test;
  if (pAdjusted <= standards.alpha) return [mean > 0 ? "yes" : "harm"];
  const margin = marginIn(unit, standards) ?? -Infinity;
  return upperBound < margin ? ["ruled-out", "no-evidence"] : ["no-evidence"];
}

/** "No evidence" claims that the interval holds, which any strong bias undoes. */
function biasTowards(claim: Answer, biases: readonly Bias[]): Bias | undefined {
  if (claim === "no-evidence") return biases.find((bias) => !BIASES[bias].mild);
  const direction = claim === "yes" ? "up" : "down";
  return biases.find((bias) => BIASES[bias].direction === direction);
}

function untestable(because: string): Obstacle {
  if (because === FEW_CHILDREN)
    return { because, remedy: "To settle it, run the loop for more attempts." };
  const remedy =
    because === ONE_TASK
      ? "To settle it, score each agent on several tasks."
      : "To settle it, score the agents on more tasks, and more varied ones.";
  return { because, remedy };
}
