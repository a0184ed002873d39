import { groupBy } from "../../model/collections.js";
import type { StatisticalOptions } from "../../model/options.js";
import { describeLevels, sliceLabel } from "../../model/text.js";
import type { Table } from "../../report/document.js";
import { capital, cell, pValue } from "../../report/number-text.js";
import type { Namer } from "../../report/paper/table-labels.js";
import type { HypothesesView } from "../../report/presentation.js";
import { sliceColumns } from "../../report/slice-labels.js";
import {
  CONTRAST_HEADERS,
  CONTRAST_LIMITS,
  CONTRAST_METHODS,
  contrastCells,
  contrastFindings,
  contrastNotes,
} from "../shared/contrast.view.js";
import { measureName } from "../shared/measure-name.view.js";
import { verdictWords } from "../shared/verdict.view.js";
import type { HypothesisResult } from "./compute.js";
import { contrastText } from "./hypotheses-steps.view.js";
import { hypothesesOpening } from "./hypotheses-brief.view.js";
import { armFlowsOf, labelOf, missingText, ownScoresText, unitFlowTable } from "./losses.view.js";
import { estimatesPanel } from "./hypotheses-panels.view.js";

/** A hypothesis has a result for each group, and each of those repeats how it was stated. */
export function hypothesesView(
  results: readonly HypothesisResult[],
  options: StatisticalOptions,
  nameOf: Namer,
): HypothesesView {
  const byHypothesis = [...groupBy(results, ({ id }) => id).values()];
  const statements = byHypothesis.map((groups) => groups[0]!);
  return {
    opening: hypothesesOpening(byHypothesis, nameOf),
    methods: [CONTRAST_METHODS],
    answers: byHypothesis.map(answerOf),
    answer: CONTRAST_LIMITS,
    tables: [
      resultsTable(results, options),
      statementsTable(statements),
      unitFlowTable(armFlowsOf(results)),
    ],
    panels: [estimatesPanel(results, options)],
  };
}

function answerOf(groups: readonly HypothesisResult[]): HypothesesView["answers"][number] {
  const statement = groups[0]!;
  const subject = capital(measureName(statement));
  const untested = statement.alternative === "none" ? ", estimate only" : "";
  const rows = groups.map((result) => ({ label: sliceLabel(result), result }));
  return {
    id: statement.id,
    status: statement.status,
    text: [
      `${subject}${untested}.`,
      contrastFindings(rows, statement),
      ...rows.flatMap(reversalOf),
    ].join(" "),
  };
}

/** Only a loss that could reverse the result is put beside it. The audit tells of the others. */
function reversalOf({ label, result }: { label: string; result: HypothesisResult }): string[] {
  const { missing, byOwnScores, significant } = result;
  const texts = [
    missing?.toReverse !== undefined && missingText(result),
    byOwnScores && byOwnScores.significant !== significant && ownScoresText(result),
  ];
  return texts.flatMap((text) => (text ? `${label && `In ${label}, `}${text}` : []));
}

function resultsTable(results: readonly HypothesisResult[], options: StatisticalOptions): Table {
  const columns = sliceColumns(results);
  const labelled = results.map((result) => ({ label: labelOf(result), result }));
  return {
    type: "table",
    id: "table-6-hypotheses",
    title: "Hypotheses",
    headers: ["Hypothesis", "Status", ...columns.headers, ...CONTRAST_HEADERS, "Holm p", "Verdict"],
    labelColumns: 2 + columns.headers.length,
    rows: results.map((result) => [
      result.id,
      result.status,
      ...columns.cellsOf(result),
      ...contrastCells(result, result),
      cell(result.pAdjusted, pValue),
      verdictWords(result.verdict),
    ]),
    notes: [
      ...contrastNotes(labelled, results, options),
      "Holm's correction is within each stated family and group, and not across them. " +
        "Yes: the hypothesis, as stated, is supported.",
    ],
  };
}

function statementsTable(statements: readonly HypothesisResult[]): Table {
  return {
    type: "table",
    id: "hypotheses-stated",
    title: "The hypotheses as stated",
    headers: ["Hypothesis", "Measure", "Contrast", "Among", "Side", "Family"],
    labelColumns: 6,
    rows: statements.map((statement) => [
      statement.id,
      measureName(statement),
      contrastText(statement),
      statement.where && describeLevels(statement.where),
      sideText(statement),
      statement.family?.join(", "),
    ]),
    notes: [],
  };
}

function sideText({ alternative, margin }: HypothesisResult): string {
  return margin === undefined ? alternative : `${alternative}, margin ${margin}`;
}
