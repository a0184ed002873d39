import type { Table } from "../../report/document.js";
import { cell, fixed, interval, pValue, rate } from "../../report/number-text.js";
import {
  adjustedNote,
  cellTable,
  pointPrinters,
  shownCells,
  signNote,
  VERDICT_HEADERS,
  verdictCells,
} from "./cell-rows.view.js";
import type { Streams } from "./compute.js";

/** A larger k would make the table of pass@k too wide. */
const MOST_K = 8;

const hundredths = (value: number): string => fixed(value, 2);

export function scoresTable(streams: Streams): Table {
  const { sd, gain, graded } = streams;
  const { level } = pointPrinters(streams);
  const unit = graded ? "In points, which are 100 times the reward." : "In points.";
  return cellTable({
    id: "runs-by-cell",
    title: "Scores over runs",
    results: shownCells(streams),
    headers: ["Runs", "Tasks", "Mean", "SD", "Gap", "Runs needed"],
    cellsOf: (result) => [
      cell(result.runs),
      cell(result.tasks),
      cell(result.mean, level),
      cell(result.sd, level),
      cell(result.gap, level),
      cell(result.runsNeeded),
    ],
    explained: ["sd", "runsNeeded"],
    notes: [
      `${unit} SD: the ${sd} SD. Gap: the best run minus the worst. Runs needed: of each of two ` +
        `systems to find a gain of ${gain} points 80% of the time, at the larger of this SD and ` +
        "its group's; a rough guide, since both come from few runs.",
    ],
  });
}

export function passAtKTable(streams: Streams): Table {
  const repeated = shownCells(streams).filter(({ passAll }) => passAll.length > 1);
  const mostRuns = Math.max(0, ...repeated.map(({ runs }) => runs));
  const ks = Array.from({ length: Math.min(MOST_K, mostRuns) }, (_, index) => index + 1);
  // pass@1 is the same as pass^1, so it gets no column.
  const ksAboveOne = ks.slice(1);
  const threshold = streams.graded ? " A graded score passes at the threshold." : "";
  return cellTable({
    id: "pass-at-k",
    title: "pass@k and pass^k",
    results: repeated,
    headers: [...ks.map((k) => `^${k}`), ...ksAboveOne.map((k) => `@${k}`)],
    cellsOf: ({ passAll, passAny }) => [
      ...ks.map((k) => cell(passAll[k - 1], rate)),
      ...ksAboveOne.map((k) => cell(passAny[k - 1], rate)),
    ],
    notes: [`^k: the chance that all of k runs pass a task. @k: that any does.${threshold}`],
  });
}

export function closureTable(streams: Streams, bootstrapped: boolean): Table {
  const { closures } = streams;
  const form = bootstrapped ? "" : ", on the smallest side's degrees of freedom";
  return cellTable({
    id: "degradation-closed",
    title: "Share of degradation closed",
    results: closures,
    headers: ["Degradation", "Share", "95% interval"],
    cellsOf: ({ degradation, share, fiellerInterval }) => [
      cell(degradation, pointPrinters(streams).change),
      cell(share, hundredths),
      interval(fiellerInterval, hundredths),
    ],
    explained: ["fiellerInterval"],
    notes: [
      `Degradation: what ${closures[0]?.plain} loses in this order, in points. ` +
        `The interval is Fieller's${form}.`,
    ],
  });
}

export function curriculumTable(streams: Streams): Table {
  return cellTable({
    id: "curriculum",
    title: "The baseline's trend along the stream",
    results: streams.curricula,
    headers: ["Units", "Trend", "p", ...VERDICT_HEADERS],
    cellsOf: (result) => [
      cell(result.units),
      cell(result.trend, pointPrinters(streams).change),
      cell(result.p, pValue),
      ...verdictCells(result),
    ],
    notes: [
      "Trend: the fitted change from the first position to the last, in points. p: two-sided, " +
        `by permuting tasks or whole templates of one size. ${adjustedNote("p")}${signNote(streams)}`,
    ],
  });
}
