import type { Presenter } from "../../report/view.js";
import type { AttemptRecord } from "../../engine/attempts.js";
import type { DirectednessResult } from "./compute.js";
import { groupBy, sumBy } from "../../model/collections.js";
import { count } from "../../model/text.js";
import type { DirectednessEntry } from "./compute.js";
import type { Results } from "../results.js";
import type { Mark, Panel } from "../../report/figures/plot.js";
import { capital, ratio } from "../../report/number-text.js";
import { estimated, markDescriptive, rowsOf, runRows, type Row } from "../../report/row-labels.js";
import {
  attemptsTable,
  EXCLUSION_LABELS,
  flowTable,
  labeller,
  reasonsIn,
  type Tally,
} from "../../report/sections/accounting.js";
import { directednessAnswer } from "../shared/answers.view.js";
import {
  directednessByCauseTable,
  directednessTable,
  effectTable,
  nullResultTable,
} from "./directedness-tables.view.js";
import { percent, quantityView, sizes } from "../../report/view-tables.js";
import { screenedPanel, screenedTables } from "./screened.view.js";
import { table4 } from "../shared/table-4.view.js";
import type { View } from "../../report/view.js";

export function directednessView(entry: DirectednessEntry, results: Results): View {
  const { alpha } = results.options;
  const rows = rowsOf(entry, results).map(markDescriptive);
  const runs = runRows(entry, results);
  const screened = estimated(rows).filter(({ result }) => result.screening);
  const plain = rows.filter(({ result }) => !result.screening);
  const hasPlain = estimated(plain).length > 0;
  const [adjusted, raw] = screenedTables(screened, hasPlain ? [] : plain);
  const hasLogs = runs.some(({ result }) => result.excluded);
  const figure = entry.groups ? "repair-rates" : "figure-2";
  const view = quantityView(entry, results, {
    answer: directednessAnswer(entry.pooled, alpha),
    tables: [
      adjusted,
      ...(hasPlain ? [table4(entry, results) ?? [], directednessTable(plain)].flat() : []),
      effectTable(rows),
      nullResultTable(rows),
      directednessByCauseTable(rows),
      raw,
    ],
    headlines: screened.length > 0 && hasPlain ? 2 : 1,
    panels: [
      screenedPanel(screened, figure),
      ratesPanel(estimated(plain), figure),
      evidencePanel(estimated(runs.map(markDescriptive)), entry.attempts, alpha),
      flowPanel(runs),
    ],
  });
  if (!hasLogs) return view;
  return {
    ...view,
    headlines: view.tables.length > 0 ? view.headlines : 0,
    tables: [...view.tables, flowTable(runs)],
    listings: [attemptsTable(entry.attempts, labeller(results.runs))],
  };
}

function ratesPanel(rows: readonly Row<DirectednessResult>[], figure: string): Panel | undefined {
  if (rows.length === 0) return undefined;
  const marks = rows.flatMap(({ parts: label, result }): Mark[] => [
    {
      label,
      series: "Target",
      estimate: 100 * result.targetRate,
      interval: percent(result.targetInterval),
      note: `${result.repaired}/${result.targets}`,
    },
    {
      label,
      series: "Other failures",
      estimate: 100 * result.otherRate,
      interval: percent(result.otherInterval),
    },
  ]);
  return {
    name: "rates",
    figure,
    title: "Repair of the target and of other failures",
    caption:
      "The target's repair rate with its 95% Clopper-Pearson interval, and that of the parent's other " +
      `failures with a 95% bootstrap interval over eligible revisions (${sizes(rows.map(({ result }) => result.eligible))}). ` +
      "Overlap of the intervals is no test.",
    plots: [{ kind: "rows", axis: { title: "Repaired by the child (%)" }, marks }],
  };
}

function evidencePanel(
  all: readonly Row<DirectednessResult>[],
  attempts: readonly AttemptRecord[],
  alpha: number,
): Panel | undefined {
  const rows = all.filter((row) => row.run !== undefined);
  if (rows.length === 0) return undefined;
  const byRun = groupBy(attempts, (attempt) => attempt.run);
  const lines = rows.map(({ run, label }) => ({
    series: label,
    step: true,
    points: [1, ...byRun.get(run!)!.flatMap(({ eValue }) => eValue ?? [])].map(
      (e, i) => [i, e] as const,
    ),
  }));
  const exact = rows.every(
    ({ result }) =>
      result.interpretation === "test" && result.anytimeValid && result.screening?.exact !== false,
  );
  return {
    name: "evidence",
    figure: "running-evidence",
    title: "Running evidence for directedness",
    caption:
      `The e-value after each eligible revision, a line a run (${sizes(rows.map(({ result }) => result.eligible))}). Where the ` +
      `test is exact, a run without directedness reaches the threshold with chance ${alpha} at most, however long it goes on.` +
      (exact ? "" : " That is not assured here: see the warnings."),
    plots: [
      {
        kind: "lines",
        lines,
        rule: { y: 1 / alpha, name: `Threshold, ${Number(ratio(1 / alpha))}` },
        x: { title: "Eligible revisions so far (count)", whole: true },
        y: { title: "e-value (log scale)", log: true },
      },
    ],
  };
}

/** A waterfall: all attempts, less those left out for each reason, leave the eligible ones. */
function flowPanel(all: readonly Tally[]): Panel | undefined {
  const runs = all.filter(({ run, result }) => run !== undefined && result.excluded);
  if (runs.length === 0) return undefined;
  const eligible = sumBy(runs, ({ result }) => result.eligible ?? 0);
  const losses = reasonsIn(runs).map((reason) => ({
    reason,
    lost: sumBy(runs, ({ result }) => result.excluded![reason]),
  }));
  const total = eligible + sumBy(losses, ({ lost }) => lost);
  let left = total;
  const marks: Mark[] = [
    { label: ["All attempts"], band: [0, total], note: `${total}` },
    ...losses.map(({ reason, lost }): Mark => ({
      label: [capital(EXCLUSION_LABELS[reason])],
      band: [(left -= lost), left + lost],
      note: `−${lost}`,
    })),
    { label: ["Eligible revisions"], band: [0, eligible], note: `${eligible}` },
  ];
  return {
    name: "flow",
    figure: "flow",
    title: "From attempts to eligible revisions",
    caption: `The ${count(total, "attempt")} of ${count(runs.length, "run")}, less those that can't bear on directedness, each under the first reason that applies.`,
    plots: [{ kind: "rows", axis: { title: "Attempts (count)", whole: true }, marks }],
  };
}

export const directednessPresenter: Presenter<DirectednessEntry> = {
  title: "Directedness",
  view: directednessView,
};
