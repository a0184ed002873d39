import type { CoreResults } from "../../engine/core-results.js";
import { isScoreMeasure } from "../../model/score-measures.js";
import { describeLevels, sliceLabel } from "../../model/text.js";
import type { Table } from "../../report/document.js";
import type { Line, Panel, Plot } from "../../report/figures/plot.js";
import { capital, cell, fixed, pValue, scoreText } from "../../report/number-text.js";
import { sizes } from "../../report/panel-parts.js";
import { labelOf, sliceColumns } from "../../report/slice-labels.js";
import type { Presenter, View } from "../../report/view.js";
import {
  CONTRAST_HEADERS,
  CONTRAST_LIMITS,
  contrastCells,
  contrastFindings,
  contrastNotes,
} from "../shared/contrast.view.js";
import { gradedCaption, measureName, unitOf } from "../shared/measure-name.view.js";
import { verdictWords } from "../shared/verdict.view.js";
import type { PairedEntry } from "./compute.js";

type PairedGroup = PairedEntry["groups"][number];

export const pairedPresenter: Presenter<PairedEntry> = {
  title: "Paired children",
  view: pairedView,
  compares: () => "contrasts",
};

function pairedView(entry: PairedEntry, results: CoreResults): View {
  return {
    answer: pairedAnswer(entry),
    tables: [pairedTable(entry, results)],
    panels: [pairsPanel(entry)],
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

function pairsPanel(entry: PairedEntry): Panel | undefined {
  const groups = entry.groups.filter(({ pairs }) => pairs.length > 0);
  if (groups.length === 0) return undefined;
  const pairCounts = sizes(groups.map(({ pairs }) => pairs.length));
  return {
    name: "pairs",
    figure: "figure-6",
    title: "Paired children",
    caption:
      `${capital(measureName(entry))} under each ${entry.factor}: a line a pair (${pairCounts}), ` +
      "darker where lines coincide, and their mean." +
      gradedCaption(groups.map(({ result }) => result)),
    plots: groups.map((slice) =>
      pairsPlot(entry, slice, groups.length > 1 ? sliceLabel(slice) : undefined),
    ),
  };
}

function pairsPlot(entry: PairedEntry, { pairs, result }: PairedGroup, heading?: string): Plot {
  const pairLines = pairs.map(({ values, unit }) => ({
    ...lineAcrossLevels("Pair", values),
    faint: true,
    tip: describeLevels(unit),
  }));
  return {
    kind: "lines",
    heading,
    height: 130,
    x: { title: entry.factor, categories: entry.levels },
    y: { title: `${capital(measureName(entry))} (${unitOf(entry)})` },
    lines: [...pairLines, lineAcrossLevels("Mean", result.termMeans!)],
  };
}

function lineAcrossLevels(series: string, values: readonly number[]): Line {
  return { series, dots: "all", points: values.map((value, level) => [level, value]) };
}
