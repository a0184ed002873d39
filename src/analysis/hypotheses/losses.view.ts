// The attempts that didn't reach a hypothesis's estimate, and what they could have changed.
import { count, describeLevels, sliceLabel } from "../../model/text.js";
import type { Table } from "../../report/document.js";
import { cell, points, pStatement, scoreText } from "../../report/number-text.js";
import { differenceUnitOf } from "../shared/measure-name.view.js";
import type { HypothesisResult } from "./compute.js";
import type { TermFlow } from "./unit-flow.js";

/** One arm of one hypothesis, in one group. */
export interface ArmFlow extends TermFlow {
  hypothesis: string;
  arm: string;
}

export function labelOf(result: HypothesisResult): string {
  return [result.id, sliceLabel(result)].filter(Boolean).join(", ");
}

export function armFlowsOf(results: readonly HypothesisResult[]): ArmFlow[] {
  return results.flatMap((result) =>
    (result.flow ?? []).map((flow, term) => ({
      hypothesis: labelOf(result),
      arm: describeLevels(result.contrast[term]!.where),
      ...flow,
    })),
  );
}

export function unitFlowTable(flows: readonly ArmFlow[]): Table {
  return {
    type: "table",
    id: "hypotheses-flow",
    title: "The flow of attempts in each arm",
    headers: [
      "Hypothesis",
      "Arm",
      "Planned",
      "Absent",
      "No value",
      "Unpaired",
      "Analysed",
      "Not viable",
    ],
    labelColumns: 2,
    rows: flows.map((flow) => {
      const { planned, absent, unmeasured, unpaired, analysed, notViable } = flow;
      const counts = [planned, absent, unmeasured, unpaired, analysed, notViable];
      return [flow.hypothesis, flow.arm, ...counts.map((attempts) => cell(attempts))];
    }),
    notes: [
      "Planned: inferred from the units in the log, so a unit that was removed whole is not counted. " +
        "Absent: not in the log. Unpaired: its unit lacks another arm. Not viable: gave no working child, and is " +
        "counted as the parent unchanged, or under No value if the plan drops them.",
    ],
  };
}

/** How the missing values would have had to turn out to reverse the result. */
export function missingText({ missing, significant }: HypothesisResult): string | undefined {
  if (!missing) return undefined;
  const { values, range, toReverse, bestP, worstP } = missing;
  const ends = `Taking each as ${scoreText(range[0])} or ${scoreText(range[1])}`;
  const lead = `${count(values, "value is", "values are")} missing. ${ends}`;
  const side = significant ? "against" : "for";
  const extreme = `all ${side} it give ${pStatement(significant ? worstP : bestP)}, unadjusted`;
  if (toReverse === undefined) return `${lead}, no outcome would reverse the result: ${extreme}.`;
  const outcome = significant ? "would not be significant" : "would be significant";
  if (toReverse === 0) return `${lead}, the result ${outcome} however they turned out.`;
  return `${lead}, as few as ${toReverse} going ${side} it could reverse the result; ${extreme}.`;
}

export function ownScoresText(result: HypothesisResult): string | undefined {
  const { byOwnScores, significant } = result;
  if (!byOwnScores) return undefined;
  const { children, estimate, p } = byOwnScores;
  const size =
    differenceUnitOf(result) === "points" ? `${points(estimate)} points` : scoreText(estimate);
  const test = p === undefined ? "" : `, ${pStatement(p)} unadjusted`;
  const reversal = byOwnScores.significant === significant ? "" : ", which reverses the result";
  return (
    `${count(children, "child is", "children are")} marked as not viable, yet scored. By their own ` +
    `scores the estimate is ${size}${test}${reversal}.`
  );
}
