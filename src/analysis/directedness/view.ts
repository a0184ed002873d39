import type { CoreResults } from "../../engine/core-results.js";
import { wordsOf } from "../../model/system-words.js";
import type { Table } from "../../report/document.js";
import type { Panel } from "../../report/figures/plot.js";
import {
  estimated,
  markDescriptive,
  rowsOf,
  runAndPooledRows,
  runLabeller,
  runRows,
} from "../../report/row-labels.js";
import { attemptsTable, flowTable } from "../../report/sections/attempt-tables.js";
import type { Presenter, View } from "../../report/view.js";
import { drawnRows } from "../shared/drawn-rows.view.js";
import { unlessNoTargets } from "../shared/no-targets.view.js";
import {
  comparesGroups,
  drawScope,
  isBootstrapped,
  quantityView,
} from "../shared/quantity.view.js";
import { table4 } from "../shared/table-4.view.js";
import type { DirectednessEntry } from "./compute.js";
import { countsFiles, crossCheckInR } from "./counts-file.view.js";
import { directednessAnswer } from "./directedness-answer.view.js";
import { DIRECTEDNESS_QUESTION, directednessOpening } from "./directedness-brief.view.js";
import {
  directednessMacros,
  directednessRow,
  type ResultsWithDirectedness,
} from "./directedness-headlines.view.js";
import { evidencePanel, flowPanel, ratesPanel, scoresPanel } from "./directedness-panels.view.js";
import {
  directednessByCauseTable,
  directednessTable,
  effectTable,
  nullResultTable,
} from "./directedness-tables.view.js";
import { probeAdvice } from "./probe.view.js";
import { revisionNotes } from "./revision-notes.view.js";
import { screenedPanel } from "./screened-panel.view.js";
import { adjustedTable, unadjustedTable, wasScreened } from "./screened.view.js";
import {
  checksTable,
  heterogeneityTable,
  scoresTable,
  verdictsTable,
} from "./verdict-tables.view.js";

const METHODS =
  "A revision can be tested (is eligible) if its child was evaluated on its target, the failure " +
  "that the editor was shown, and on at least one other failure that could have been drawn. If " +
  "the editor ignored the target, that target is as likely to be among the child's repairs as " +
  "any of those failures, which gives an exact null for the number of targets repaired.";

const SCREENING_METHODS =
  "Under screening, repairs and breaks among the tasks shown are hypergeometric under the null, " +
  "and the test conditions on there being more repairs than breaks. Tasks shown take their " +
  "minibatch scores. This test is the tool's own.";

export const directednessPresenter: Presenter<DirectednessEntry, ResultsWithDirectedness> = {
  title: "Directedness",
  question: DIRECTEDNESS_QUESTION,
  view: (entry, results) => unlessNoTargets(directednessView(entry, results), results),
  methods: METHODS,
  cautions: [
    "draw-assumed",
    "draw-not-random",
    "draw-overridden",
    "draw-screened",
    "mixed-draws",
    "target-passed",
    "unknown-target",
    "target-respelt",
    "weight-on-pass",
    "few-events",
    "order-unknown",
  ],
  usesDraw: true,
  compares: comparesGroups,
  quantity: directednessRow,
  macros: directednessMacros,
  files: countsFiles,
  revisionNotes,
  crossCheck: crossCheckInR,
};

function directednessView(entry: DirectednessEntry, results: CoreResults): View {
  const { tables, headlines } = estimateTables(entry, results);
  const byRow = quantityView(entry, results, {
    opening: directednessOpening(entry, results),
    methods: results.runs.some(({ draw, probed }) => draw === "screened" && !probed)
      ? [SCREENING_METHODS]
      : [],
    answer: directednessAnswer(entry, results.options.alpha, wordsOf(results.runs)),
    advice: probeAdvice(entry, results),
    scope: drawScope(results),
    tables,
    headlines,
    panels: panelsOf(entry, results),
  });
  // Its rows are no runs or groups, so it keeps its own heading.
  const view = { ...byRow, tables: [...byRow.tables, heterogeneityTable(entry)] };

  // Counts hold only the eligible revisions, so they leave no attempts to account for.
  const runs = runAndPooledRows(entry, results);
  if (!runs.some(({ result }) => result.excluded)) return view;
  return {
    ...view,
    // The terminal doesn't show the flow of attempts, even where that is the only table.
    headlines: byRow.tables.length > 0 ? view.headlines : 0,
    tables: [...view.tables, flowTable(runs)],
    listings: [attemptsTable(entry.attempts, runLabeller(results.runs))],
  };
}

/** The terminal shows the main table of each kind of row, and the verdicts where there are several. */
function estimateTables(
  entry: DirectednessEntry,
  results: CoreResults,
): { tables: Table[]; headlines: number } {
  const rows = rowsOf(entry, results).map(markDescriptive);
  const estimates = estimated(rows);
  // A screened row names its own kind of test, so it needs no mark.
  const screened = estimated(rowsOf(entry, results)).filter(({ result }) => result.screening);
  const unscreened = rows.filter(({ result }) => !result.screening);
  const hasUnscreened = estimated(unscreened).length > 0;

  const main = [adjustedTable(screened, hasUnscreened ? [] : unscreened), scoresTable(estimates)];
  const further: Table[] = [];
  if (hasUnscreened) {
    const besideSpread = table4(entry, results);
    const ofRepairs = besideSpread ? [besideSpread] : [];
    ofRepairs.push(directednessTable(unscreened));
    const isAllGraded = estimated(unscreened).every(({ result }) => result.scores);
    if (!isAllGraded) main.push(ofRepairs.shift()!);
    further.push(...ofRepairs);
  }
  const isDecided = estimates.some(({ result }) => result.verdict?.answer !== "cant-tell");
  (estimates.length > 1 && isDecided ? main : further).push(
    verdictsTable(estimated(rowsOf(entry, results))),
  );
  further.push(
    effectTable(rows, isBootstrapped(results)),
    nullResultTable(rows),
    checksTable(estimates),
    directednessByCauseTable(rows),
    unadjustedTable(screened),
  );
  const headlines = main.filter((table) => table.rows.length > 0).length;
  return { tables: [...main, ...further], headlines };
}

function panelsOf(entry: DirectednessEntry, results: CoreResults): (Panel | undefined)[] {
  const rows = drawnRows(estimated(rowsOf(entry, results).map(markDescriptive)), results);
  const screened = rows.filter(({ result }) => wasScreened(result));
  const unscreened = rows.filter(({ result }) => !wasScreened(result));
  const runs = runRows(entry.runs, results);
  const figure = entry.groups ? "repair-rates" : "figure-2";
  return [
    screenedPanel(screened, figure, wordsOf(results.runs)),
    scoresPanel(unscreened, figure, isBootstrapped(results)),
    ratesPanel(unscreened, figure, isBootstrapped(results), wordsOf(results.runs)),
    evidencePanel(estimated(runs.map(markDescriptive)), entry.attempts, results.options.alpha),
    flowPanel(runs, wordsOf(results.runs)),
  ];
}
