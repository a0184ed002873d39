// Each hypothesis as a question with its verdict, and what to do about them.
import { distinct } from "../../model/collections.js";
import { isScoreMeasure } from "../../model/score-measures.js";
import { describeLevels, listOf, sliceLabel } from "../../model/text.js";
import type { NextStep } from "../../report/document.js";
import type { Namer } from "../../report/paper/table-labels.js";
import type { Finding, Opening } from "../../report/view.js";
import { LARGEST_STUDY } from "../power/request.js";
import { unitSd } from "../power/unit-sd.js";
import { contrastQuestion, contrastSummary } from "../shared/contrast-brief.view.js";
import { remedySteps } from "../shared/findings.view.js";
import type { HypothesisResult } from "./compute.js";
import { labelOf } from "./losses.view.js";

/** Each list holds one hypothesis's results, a result a group. */
export function hypothesesOpening(
  byHypothesis: readonly (readonly HypothesisResult[])[],
  nameOf: Namer,
): Opening {
  const results = byHypothesis.flat();
  const untold = results.filter(({ verdict }) => verdict?.answer === "cant-tell");
  return {
    findings: byHypothesis.map((groups) => rowOf(groups, nameOf)),
    next: [...remedySteps(idsOf(untold, nameOf), untold), ...openSteps(results, nameOf)],
  };
}

/** A hypothesis has one row, however many groups it is tested in. */
function rowOf(groups: readonly HypothesisResult[], nameOf: Namer): Finding {
  const statement = groups[0]!;
  const { id, status, contrast } = statement;
  const parts = groups.map((result) => ({ label: nameOf(sliceLabel(result)), result }));
  const name = [nameOf(id), groups.length === 1 && parts[0]!.label].filter(Boolean).join(", ");
  const question = `${name}: ${contrastQuestion(statement, armsOf(contrast, nameOf))}`;
  const row = contrastSummary(question, parts, statement);
  const fragile = parts.filter(({ result }) => isFragile(result)).map(({ label }) => label);
  if (fragile.length === 0) return { ...row, status };
  const where = groups.length > 1 ? ` in ${listOf(fragile)}` : "";
  return { ...row, status, sentence: `${row.sentence} Lost children could reverse it${where}.` };
}

function isFragile({ missing, byOwnScores, significant }: HypothesisResult): boolean {
  if (missing?.toReverse !== undefined) return true;
  return byOwnScores !== undefined && byOwnScores.significant !== significant;
}

/** The two sides of a plain difference, each by the levels that the other lacks. */
function armsOf(
  contrast: HypothesisResult["contrast"],
  nameOf: Namer,
): [string, string] | undefined {
  const plus = contrast.find(({ weight }) => weight > 0);
  const minus = contrast.find(({ weight }) => weight < 0);
  if (contrast.length !== 2 || !plus || plus.weight !== -(minus?.weight ?? 0)) return undefined;
  const first = levelsApart(plus.where, minus!.where);
  const second = levelsApart(minus!.where, plus.where);
  return first && second ? [nameOf(first), nameOf(second)] : undefined;
}

function levelsApart(where: Record<string, unknown>, other: Record<string, unknown>): string {
  const differing = Object.entries(where).filter(
    ([key, level]) => JSON.stringify(level) !== JSON.stringify(other[key]),
  );
  return describeLevels(Object.fromEntries(differing));
}

function openSteps(results: readonly HypothesisResult[], nameOf: Namer): NextStep[] {
  const open = results.filter(({ verdict }) => verdict?.answer === "no-evidence");
  if (open.length === 0) return [];
  const sentences = [`An effect could have been missed in ${idsOf(open, nameOf)}.`];
  if (open.some(({ margin }) => margin === undefined)) {
    sentences.push("To be able to rule one out, state a margin in the next plan.");
  }
  const sizing = open
    .map((result) => sizingStep(result, nameOf))
    .find((step) => step !== undefined);
  if (sizing) sentences.push(sizing.text);
  return [{ text: sentences.join(" "), command: sizing?.command }];
}

/** The command holds no path, so that it works wherever the report is read. It takes only points. */
function sizingStep(result: HypothesisResult, nameOf: Namer): NextStep | undefined {
  const { standardError, units, margin, alternative, gradedMeasure } = result;
  if (!standardError || gradedMeasure || isScoreMeasure(result)) return undefined;
  const flags = [`--sd ${unitSd(standardError, units).toPrecision(3)}`];
  const size = Math.min(2 * units, LARGEST_STUDY);
  flags.push(margin === undefined ? `--size ${size}` : `--points ${margin}`);
  if (alternative === "two-sided") flags.push("--alternative two-sided");
  const aim =
    margin === undefined
      ? `what a new study of ${size} units could find`
      : `how many units a new study would need to find ${margin} points`;
  return {
    text: `For ${nameOf(labelOf(result))} tested alone at the 0.05 level, see ${aim}:`,
    command: `directedness power --design contrast ${flags.join(" ")}`,
  };
}

function idsOf(results: readonly HypothesisResult[], nameOf: Namer): string {
  return listOf(distinct(results.map(({ id }) => nameOf(id))));
}
