// Directedness where the editor was shown minibatches: the adjusted result first, and the raw one apart.
import type { SystemWords } from "../../model/system-words.js";
import { count, listOf } from "../../model/text.js";
import type { Table } from "../../report/document.js";
import {
  cell,
  fixed,
  interval,
  points,
  pStatement,
  pValue,
  rate,
  ratio,
} from "../../report/number-text.js";
import { reasonNotes, type Row } from "../../report/row-labels.js";
import type { MinibatchComparison } from "./by-minibatches.js";
import type { Directedness, DirectednessResult } from "./compute.js";

type Rows = readonly Row<DirectednessResult>[];

/** The numbers that the usual test and the comparison by minibatches both have. */
type Comparison = DirectednessResult | MinibatchComparison;

const WHY_RAW_MISLEADS =
  "A child was evaluated in full only if it beat its parent on the tasks shown, so among those " +
  "children the targets look repaired even if the editor never read them. The test therefore " +
  "compares with a blind editor whose children pass the same screen, and the raw rates don't.";

const ALL_EVALUATED =
  "Every child was evaluated in full, whether or not it beat its parent on the tasks shown.";

const BY_MINIBATCHES =
  "By minibatches: the parent's other failures are those of its other minibatches, which played " +
  "no part in choosing it. The verdict comes from this row.";

const tenths = (value: number): string => fixed(value, 1);

/** Whether a result allows for a screen. One from minibatches whose children were all evaluated doesn't. */
export function wasScreened({ screening }: Directedness): boolean {
  return screening !== undefined && !screening.allEvaluated;
}

/** The numbers that follow the verdict word, for a result that has `screening`. */
export function screenedFinding(result: DirectednessResult, words: SystemWords): string {
  const { exact, byMinibatches } = result.screening!;
  const isUndecided = result.verdict?.answer === "cant-tell";
  if (isUndecided || !(exact || byMinibatches)) return `${repairs(result, result, words)}.`;
  if (!byMinibatches) return testedRepairs(result, result, words);
  const sentences = [
    "Scores aren't shown to be repeatable, so this compares with the parents' other minibatches.",
    testedRepairs(byMinibatches, result, words),
  ];
  if (result.verdict?.answer !== "yes") sentences.push(ruledOut(byMinibatches, result));
  return sentences.join(" ");
}

function repairs(
  { eligible, repaired, targets }: Comparison,
  result: DirectednessResult,
  { child: [one, many] }: SystemWords,
): string {
  const kind = wasScreened(result) ? "accepted " : "";
  const children = count(eligible, kind + one, kind + many);
  return `In ${children}, ${repaired} of ${count(targets, "target")} ${repaired === 1 ? "was" : "were"} repaired`;
}

function testedRepairs(
  comparison: Comparison,
  result: DirectednessResult,
  words: SystemWords,
): string {
  const { expected, p, oddsRatioInterval } = comparison;
  const [low, high] = oddsRatioInterval;
  const editor = wasScreened(result) ? "a blind editor under the same screen" : "a blind editor";
  return (
    `${repairs(comparison, result, words)}, where ${editor} would repair ${tenths(expected)} ` +
    `(one-sided ${pStatement(p)}; 95% interval for the odds ratio ${ratio(low)} to ${ratio(high)}).`
  );
}

function ruledOut({ upperBound }: MinibatchComparison, result: DirectednessResult): string {
  if (result.heterogeneity?.differ) {
    return "The runs seem to differ, so that interval says nothing of any one of them.";
  }
  if (upperBound.oddsRatio === null) return "No effect is too large for this data.";
  return (
    `Effects up to an odds ratio of ${ratio(upperBound.oddsRatio)} ` +
    `(${points(upperBound.points)} points) are not ruled out.`
  );
}

/** The notes also explain `unestimated`: rows that no other table accounts for. */
export function adjustedTable(rows: Rows, unestimated: readonly Row<Directedness>[]): Table {
  const anyScreened = rows.some(({ result }) => wasScreened(result));
  return {
    type: "table",
    id: "directedness-screened",
    title: anyScreened
      ? "Directedness, allowing for screening"
      : "Directedness, by the tasks shown",
    headers: ["Run", "Test", "M", "Targets", "Repaired", "Expected", "OR", "95% interval", "p"],
    labelColumns: 2,
    rows: rows.flatMap(adjustedRows),
    notes: [
      ...adjustedNotes(rows, anyScreened),
      ...reasonNotes([...rows, ...unestimated], ["conditionalOddsRatio"]),
    ],
  };
}

function adjustedRows({ label, result }: Row<DirectednessResult>): Table["rows"] {
  const { exact, byMinibatches } = result.screening!;
  const rows = [[label, exact ? "exact" : "approximate", ...cellsOf(result)]];
  if (byMinibatches) rows.push([label, "by minibatches", ...cellsOf(byMinibatches)]);
  return rows;
}

function cellsOf(comparison: Comparison): Table["rows"][number] {
  return [
    cell(comparison.eligible),
    cell(comparison.targets),
    cell(comparison.repaired),
    cell(comparison.expected, tenths),
    cell(comparison.conditionalOddsRatio, ratio),
    interval(comparison.oddsRatioInterval, ratio),
    cell(comparison.p, pValue),
  ];
}

function adjustedNotes(rows: Rows, anyScreened: boolean): string[] {
  const screenings = rows.map(({ result }) => result.screening!);
  const children = anyScreened
    ? "accepted revisions that could be tested"
    : "revisions that could be tested";
  const design = anyScreened ? WHY_RAW_MISLEADS : ALL_EVALUATED;
  const notes = [`M: ${children}. OR: conditional odds ratio. p: one-sided. ${design}`];
  const unscreened = rows.filter(({ result }) => !wasScreened(result)).map(({ label }) => label);
  if (anyScreened && unscreened.length > 0) {
    notes.push(`That doesn't hold for ${listOf(unscreened)}. ${ALL_EVALUATED}`);
  }
  if (screenings.some(({ exact }) => !exact)) {
    notes.push("Approximate: a description only. Its p and interval can't be trusted on this log.");
  }
  if (screenings.some(({ byMinibatches }) => byMinibatches)) notes.push(BY_MINIBATCHES);
  return notes;
}

export function unadjustedTable(allRows: Rows): Table {
  const rows = allRows.filter(({ result }) => wasScreened(result));
  return {
    type: "table",
    id: "directedness-unadjusted",
    title: "Raw rates under screening",
    headers: [
      "Run",
      "P(target), biased",
      "P(other)",
      "Expected, biased",
      "p, biased",
      "Targets of all proposals",
      "Repaired",
    ],
    labelColumns: 1,
    rows: rows.map(({ label, result: { targetRate, otherRate, unadjusted, allProposals } }) => [
      label,
      cell(targetRate, rate),
      cell(otherRate, rate),
      cell(unadjusted!.expected, tenths),
      cell(unadjusted!.p, pValue),
      cell(allProposals?.targets),
      cell(allProposals?.repaired),
    ]),
    notes: [
      "Conclude nothing from the biased columns. The last two take accepted and rejected " +
        "proposals alike, so screening doesn't bias them.",
    ],
  };
}
