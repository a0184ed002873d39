import type { CoreResults } from "../../engine/core-results.js";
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
import { comparesGroups, drawScope, quantityView } from "../shared/quantity.view.js";
import { table4 } from "../shared/table-4.view.js";
import type { DirectednessEntry } from "./compute.js";
import { countsFiles, crossCheckInR } from "./counts-file.view.js";
import { directednessAnswer } from "./directedness-answer.view.js";
import {
  directednessMacros,
  directednessRow,
  type ResultsWithDirectedness,
} from "./directedness-headlines.view.js";
import { evidencePanel, flowPanel, ratesPanel } from "./directedness-panels.view.js";
import {
  directednessByCauseTable,
  directednessTable,
  effectTable,
  nullResultTable,
} from "./directedness-tables.view.js";
import { revisionNotes } from "./revision-notes.view.js";
import { adjustedTable, screenedPanel, unadjustedTable } from "./screened.view.js";

export const directednessPresenter: Presenter<DirectednessEntry, ResultsWithDirectedness> = {
  title: "Directedness",
  view: directednessView,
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
  const view = quantityView(entry, {
    answer: directednessAnswer(entry.pooled, results.options.alpha),
    scope: drawScope(results),
    tables,
    headlines,
    panels: panelsOf(entry, results),
  });

  // Counts hold only the eligible revisions, so they leave no attempts to account for.
  const runs = runAndPooledRows(entry, results);
  if (!runs.some(({ result }) => result.excluded)) return view;
  return {
    ...view,
    // The terminal doesn't show the flow of attempts, even where that is the only table.
    headlines: view.tables.length > 0 ? view.headlines : 0,
    tables: [...view.tables, flowTable(runs)],
    listings: [attemptsTable(entry.attempts, runLabeller(results.runs))],
  };
}

/** Screened rows have a main table of their own. The terminal shows both where there are both. */
function estimateTables(
  entry: DirectednessEntry,
  results: CoreResults,
): { tables: Table[]; headlines: number } {
  const rows = rowsOf(entry, results).map(markDescriptive);
  const screened = estimated(rows).filter(({ result }) => result.screening);
  const unscreened = rows.filter(({ result }) => !result.screening);
  const hasUnscreened = estimated(unscreened).length > 0;

  const tables = [adjustedTable(screened, hasUnscreened ? [] : unscreened)];
  if (hasUnscreened) {
    const besideSpread = table4(entry, results);
    if (besideSpread) tables.push(besideSpread);
    tables.push(directednessTable(unscreened));
  }
  tables.push(
    effectTable(rows),
    nullResultTable(rows),
    directednessByCauseTable(rows),
    unadjustedTable(screened),
  );
  return { tables, headlines: screened.length > 0 && hasUnscreened ? 2 : 1 };
}

function panelsOf(entry: DirectednessEntry, results: CoreResults): (Panel | undefined)[] {
  const rows = estimated(rowsOf(entry, results).map(markDescriptive));
  const screened = rows.filter(({ result }) => result.screening);
  const unscreened = rows.filter(({ result }) => !result.screening);
  const runs = runRows(entry.runs, results);
  const figure = entry.groups ? "repair-rates" : "figure-2";
  return [
    screenedPanel(screened, figure),
    ratesPanel(unscreened, figure),
    evidencePanel(estimated(runs.map(markDescriptive)), entry.attempts, results.options.alpha),
    flowPanel(runs),
  ];
}
