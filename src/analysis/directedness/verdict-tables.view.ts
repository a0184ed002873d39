// The verdict of each run or group, with the tests that bear on it.
import type { Cell, Table } from "../../report/document.js";
import { cell, fixed, interval, pValue, ratio, scoreChange } from "../../report/number-text.js";
import { reasonNotes, type Row } from "../../report/row-labels.js";
import { monteCarloCell } from "../shared/monte-carlo.view.js";
import { obstacleNotes } from "../shared/target-answer.view.js";
import { verdictWords } from "../shared/verdict.view.js";
import type { DirectednessEntry } from "./compute.js";
import type { Heterogeneity } from "./differing-runs.js";
import type { DirectednessResult } from "./directedness-result.js";

type Rows = readonly Row<DirectednessResult>[];

const HOLM_NOTE =
  "Where several stand side by side, the verdict follows Holm's p, which allows for their number.";

export function verdictsTable(allRows: Rows): Table {
  const rows = allRows.filter(({ result }) => result.verdict);
  const isAdjusted = rows.some(({ result }) => decidingTestOf(result)?.pAdjusted !== undefined);
  return {
    type: "table",
    id: "directedness-verdicts",
    title: "Verdicts of directedness",
    headers: ["Run", "Verdict", "p", ...(isAdjusted ? ["Holm p"] : [])],
    labelColumns: 2,
    rows: rows.map(({ label, result }) => {
      const test = decidingTestOf(result);
      const cells = [label, verdictWords(result.verdict), cell(test?.p, pValue)];
      return isAdjusted ? [...cells, cell(test?.pAdjusted, pValue)] : cells;
    }),
    notes: [...(isAdjusted ? [HOLM_NOTE] : []), ...obstacleNotes(rows)],
  };
}

function decidingTestOf(result: DirectednessResult): { p: number; pAdjusted?: number } | undefined {
  if (result.interpretation === "test") return result.scores ?? result;
  return result.flaw ? undefined : result.screening?.byMinibatches;
}

export function checksTable(allRows: Rows): Table {
  const rows = allRows.filter(
    ({ result }) => result.withinCategory ?? result.amongSiblings ?? result.blindEvaluation,
  );
  return {
    type: "table",
    id: "directedness-checks",
    title: "Further tests, and checks of the design",
    headers: ["Run", "Draws", "Within the category, p", "Among siblings, p", "Blind evaluation, p"],
    labelColumns: 1,
    rows: rows.map(({ label, result }) => [
      label,
      cell(result.sharedDraws?.draws ?? result.eligible),
      cell((result.withinCategory?.scores ?? result.withinCategory)?.p, pValue),
      cell(result.amongSiblings?.p, pValue),
      cell(result.blindEvaluation?.p, pValue),
    ]),
    notes: [
      "Draws: revisions that were given one draw of a target count once. Within the category: " +
        "against the failures of the target's category alone. Among siblings: dealing the targets " +
        "out again among children of one parent, which needs no random draw. Blind evaluation: at " +
        "0.01 or less, targets were evaluated more often than other failures, and there is no " +
        "verdict. None is adjusted.",
    ],
  };
}

export function scoresTable(allRows: Rows): Table {
  const rows = allRows.flatMap(({ label, result: { eligible, scores } }) =>
    scores ? { label, eligible, result: scores } : [],
  );
  return {
    type: "table",
    id: "directedness-scores",
    title: "Directedness, in scores",
    headers: ["Run", "M", "Targets", "Others", "Difference", "95% interval", "p", "MC error"],
    labelColumns: 1,
    rows: rows.map(({ label, eligible, result }) => [
      label,
      cell(eligible),
      cell(result.targetChange, scoreChange),
      cell(result.otherChange, scoreChange),
      cell(result.difference, scoreChange),
      interval(result.interval, scoreChange),
      cell(result.p, pValue),
      monteCarloCell(result),
    ]),
    notes: [
      "The mean improvement in score from parent to child, so positive is better. M: revisions " +
        "that could be tested. p: one-sided, by redrawing targets.",
      ...reasonNotes(rows, ["interval"]),
    ],
  };
}

export function heterogeneityTable({ pooled, heterogeneity = [] }: DirectednessEntry): Table {
  const rows = heterogeneity.map(({ scoring, ...test }) =>
    heterogeneityRow(scoring ? `groups (${scoring})` : "groups", test),
  );
  if (pooled.heterogeneity) rows.unshift(heterogeneityRow("runs", pooled.heterogeneity));
  return {
    type: "table",
    id: "directedness-heterogeneity",
    title: "Differences between odds ratios",
    headers: ["Between", "Q", "df", "p", "Typical OR", "95% interval", "Variance of log OR"],
    labelColumns: 1,
    rows,
    notes: [
      "With two runs or groups, p is their comparison. The typical odds ratio is a random-effects " +
        "estimate, and is left out where they share draws. Descriptive: some have too few repairs " +
        "for p to be a test.",
    ],
  };
}

function heterogeneityRow(
  label: string,
  { q, df, p, sparse, randomEffects }: Heterogeneity,
): Cell[] {
  return [
    sparse ? `${label} (descriptive)` : label,
    cell(q, (value) => fixed(value, 2)),
    cell(df),
    cell(p, pValue),
    cell(randomEffects?.oddsRatio, ratio),
    interval(randomEffects?.interval, ratio),
    cell(randomEffects?.tau2, (value) => fixed(value, 2)),
  ];
}
