// The pooled result in brief: as a row of Table 1, and as LaTeX macros.
import {
  fixed,
  interval,
  pStatement,
  pValue,
  rate,
  ratio,
  scoreChange,
} from "../../report/number-text.js";
import type { Macros, QuantityRow } from "../../report/view.js";
import type { ResultsWith } from "../shared/quantity.view.js";
import { briefWith } from "../shared/target-answer.view.js";
import { verdictWords } from "../shared/verdict.view.js";
import type { Directedness } from "./compute.js";

export type ResultsWithDirectedness = ResultsWith<{ directedness: Directedness }>;

export function directednessRow({ pooled }: ResultsWithDirectedness): QuantityRow {
  return {
    measures: "Whether the failure shown is repaired more often than the parent's others",
    doesNotEstablish: "That the editor found its cause",
    finding: briefFinding(pooled.directedness),
    estimated: pooled.directedness.reason === undefined,
  };
}

function briefFinding(result: Directedness): string {
  if (result.reason !== undefined) return result.reason;
  const { repaired, targets, expected, scores, verdict } = result;
  const finding = scores
    ? `the targets' improvement in score minus the others' is ${scoreChange(scores.difference)}`
    : `${repaired} of ${targets} repaired, ${fixed(expected, 1)} expected`;
  const hasTest = result.interpretation === "test" && verdict?.answer !== "cant-tell";
  return briefWith(verdict, hasTest ? `${finding}; ${pStatement((scores ?? result).p)}` : finding);
}

export function directednessMacros({ pooled }: ResultsWithDirectedness): Macros {
  const result = pooled.directedness;
  if (result.reason !== undefined) return {};
  const macros: Macros = {
    DirectednessEligible: String(result.eligible),
    DirectednessTargets: String(result.targets),
    DirectednessRepaired: String(result.repaired),
    DirectednessExpected: fixed(result.expected, 1),
    DirectednessP: pValue(result.p),
    DirectednessOddsRatio:
      result.conditionalOddsRatio === undefined ? undefined : ratio(result.conditionalOddsRatio),
    DirectednessInterval: interval(result.oddsRatioInterval, ratio),
    DirectednessVerdict: verdictWords(result.verdict),
  };
  if (result.scores) {
    macros.DirectednessScoreDifference = scoreChange(result.scores.difference);
    macros.DirectednessScoreInterval = interval(result.scores.interval, scoreChange);
    macros.DirectednessScoreP = pValue(result.scores.p);
  }
  // Screening biases the raw rates.
  if (!result.screening) {
    macros.DirectednessTargetRate = rate(result.targetRate);
    macros.DirectednessOtherRate = rate(result.otherRate);
  }
  return macros;
}
