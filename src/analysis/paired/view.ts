import type { CoreResults } from "../../engine/core-results.js";
import { isScoreMeasure } from "../../model/score-measures.js";
import { sliceLabel } from "../../model/text.js";
import type { Table } from "../../report/document.js";
import { capital, cell, fixed, pValue, scoreText } from "../../report/number-text.js";
import { labelOf, sliceColumns } from "../../report/slice-labels.js";
import { namerOf, type Namer } from "../../report/paper/table-labels.js";
import type { Opening, Presenter, View } from "../../report/view.js";
import { contrastQuestion, contrastRows } from "../shared/contrast-brief.view.js";
import { remedySteps } from "../shared/findings.view.js";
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
import type { PairedEntry } from "./compute.js";
import { pairsPanel } from "./paired-panels.view.js";

export const pairedPresenter: Presenter<PairedEntry> = {
  title: "Paired children",
  view: pairedView,
  methods: CONTRAST_METHODS,
  compares: () => "contrasts",
};

function pairedView(entry: PairedEntry, results: CoreResults): View {
  return {
    opening: pairedOpening(entry, namerOf(results)),
    answer: pairedAnswer(entry),
    tables: [pairedTable(entry, results)],
    panels: [pairsPanel(entry)],
  };
}

function pairedOpening(entry: PairedEntry, nameOf: Namer): Opening {
  const { groups, levels, factor } = entry;
  const parts = groups.map((slice) => ({
    label: groups.length > 1 ? nameOf(sliceLabel(slice)) : undefined,
    result: slice.result,
  }));
  const question = contrastQuestion(entry, [
    nameOf(`${factor} = ${levels[1]}`),
    nameOf(`${factor} = ${levels[0]}`),
  ]);
  const results = groups.map(({ result }) => result);
  return {
    findings: contrastRows(parts, entry, (label) => (label ? `${label}: ${question}` : question)),
    next: remedySteps("the paired comparison", results),
  };
}

function pairedAnswer(entry: PairedEntry): string {
  const { groups, levels, factor } = entry;
  const subject = `${capital(measureName(entry))}, with ${factor} ${levels[1]} minus ${levels[0]}.`;
  const rows = groups.map((slice) => ({
    label: groups.length > 1 ? sliceLabel(slice) : "",
    result: slice.result,
  }));
  return `${subject} ${contrastFindings(rows, entry)} ${CONTRAST_LIMITS}`;
}

function pairedTable(entry: PairedEntry, { options }: CoreResults): Table {
  const { groups, levels } = entry;
  const columns = sliceColumns(groups);
  const labelled = groups.map((slice) => ({ label: labelOf(slice), result: slice.result }));
  const isFamily = groups.some(({ result }) => result.pAdjusted !== undefined);
  const printMean = isScoreMeasure(entry) ? scoreText : (mean: number) => fixed(mean, 1);
  const notes = contrastNotes(labelled, [entry], options);
  return {
    type: "table",
    id: "paired",
    title: `Paired children: ${measureName(entry)}`,
    headers: [
      ...columns.headers,
      ...levels.map((level) => `Mean, ${level}`),
      ...CONTRAST_HEADERS,
      ...(isFamily ? ["Holm p"] : []),
      "Verdict",
    ],
    labelColumns: columns.headers.length,
    rows: groups.map((slice) => [
      ...columns.cellsOf(slice),
      ...levels.map((_, term) => cell(slice.result.termMeans?.[term], printMean)),
      ...contrastCells(slice.result, entry),
      ...(isFamily ? [cell(slice.result.pAdjusted, pValue)] : []),
      verdictWords(slice.result.verdict),
    ]),
    notes: isFamily ? [...notes, "Holm's correction is over the rows of this table."] : notes,
  };
}
