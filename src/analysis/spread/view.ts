import type { CoreResults } from "../../engine/core-results.js";
import type { TaskGrid } from "../../model/task-grid.js";
import { count } from "../../model/text.js";
import { points, pStatement, pValue } from "../../report/number-text.js";
import { estimated, markDescriptive, rowsOf } from "../../report/row-labels.js";
import {
  entriesOf,
  unanswered,
  type Macros,
  type Presenter,
  type QuantityRow,
  type RevisionNote,
  type View,
} from "../../report/view.js";
import {
  comparesGroups,
  drawScope,
  NOT_RANDOM,
  quantityView,
  type ResultsWith,
} from "../shared/quantity.view.js";
import type { Spread, SpreadEntry } from "./compute.js";
import { bandPanel, reachPanel } from "./spread-panels.view.js";
import { spreadByCauseTable, spreadTable } from "./spread-tables.view.js";

type ResultsWithSpread = ResultsWith<{ spread: Spread }>;

export const spreadPresenter: Presenter<SpreadEntry, ResultsWithSpread> = {
  title: "Spread",
  view: spreadView,
  usesDraw: true,
  compares: comparesGroups,
  quantity: spreadRow,
  macros: spreadMacros,
  revisionNotes,
};

function spreadView(entry: SpreadEntry, results: CoreResults): View {
  const rows = rowsOf(entry, results).map(markDescriptive);
  return quantityView(entry, {
    answer: spreadAnswer(entry.pooled, results.options.alpha),
    scope: drawScope(results),
    tables: [spreadTable(rows), spreadByCauseTable(rows)],
    panels: [bandPanel(estimated(rows), entry.groups ? "spread" : "figure-2"), reachPanel(entry)],
  });
}

function spreadAnswer(result: Spread, alpha: number): string {
  if (result.reason !== undefined) return unanswered(result.reason);
  const finding =
    `In ${count(result.eligible, "revision")}, the repair rate in the rest of the target's ` +
    `category differed from that in other categories by ${points(100 * result.difference)} ` +
    `points, where chance would give ${points(100 * result.nullMean)} ` +
    `(one-sided ${pStatement(result.p)}).`;
  if (result.interpretation === "descriptive") return `${finding} ${NOT_RANDOM}.`;
  const conclusion = result.significant
    ? `At the ${alpha} level, repair spread to the target's category. That does not establish ` +
      "that it generalizes to other tasks."
    : `That is no evidence of spread at the ${alpha} level. It does not show that there is ` +
      "none, and says nothing of other tasks.";
  return `${finding} ${conclusion}`;
}

function spreadRow({ pooled }: ResultsWithSpread): QuantityRow {
  return {
    measures: "Whether repair reaches the rest of that failure's category",
    doesNotEstablish: "Generalization to other tasks",
    finding: briefFinding(pooled.spread),
    estimated: pooled.spread.reason === undefined,
  };
}

function briefFinding(result: Spread): string {
  if (result.reason !== undefined) return result.reason;
  const observed = points(100 * result.difference);
  const expected = points(100 * result.nullMean);
  const finding = `${observed} points, ${expected} expected; ${pStatement(result.p)}`;
  return result.interpretation === "descriptive" ? `${finding}, descriptive` : finding;
}

function spreadMacros({ pooled }: ResultsWithSpread): Macros {
  const result = pooled.spread;
  if (result.reason !== undefined) return {};
  return {
    SpreadEligible: String(result.eligible),
    SpreadPoints: points(100 * result.difference),
    SpreadP: pValue(result.p),
  };
}

/** The notes come from the plan's first analysis of spread. */
function revisionNotes(results: CoreResults, grid: TaskGrid): RevisionNote[] {
  const [entry] = entriesOf<SpreadEntry>(results, "spread");
  if (!entry) return [];
  const inRun = entry.differences.filter(({ run }) => run === grid.run);
  const byChild = new Map(inRun.map(({ child, difference }) => [child, difference]));
  return grid.revisions.map(({ child }) => {
    const difference = child === undefined ? undefined : byChild.get(child);
    if (difference === undefined) return { text: "Spread: not defined for this revision." };
    const size = points(100 * difference);
    return { text: `Spread: repair in the target's category minus outside it is ${size} points.` };
  });
}
