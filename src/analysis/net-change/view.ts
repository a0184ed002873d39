import type { CoreResults } from "../../engine/core-results.js";
import type { GridRevision } from "../../model/task-grid.js";
import { count } from "../../model/text.js";
import { interval, points } from "../../report/number-text.js";
import { runLabeller } from "../../report/row-labels.js";
import {
  unanswered,
  type Macros,
  type Presenter,
  type QuantityRow,
  type RevisionNote,
  type View,
} from "../../report/view.js";
import { comparesGroups, quantityView, type ResultsWith } from "../shared/quantity.view.js";
import { childrenPanel } from "./children-panel.view.js";
import type { NetChange, NetChangeEntry, NetChangeEstimate } from "./compute.js";
import { changesTable, netChangeTable } from "./net-change-tables.view.js";
import { splitRows } from "./split-rows.view.js";

type ResultsWithNetChange = ResultsWith<{ netChange: NetChange }>;

const LIMITS =
  "This does not establish a long-run gain under selection, or that feedback caused the change.";

export const netChangePresenter: Presenter<NetChangeEntry, ResultsWithNetChange> = {
  title: "Net change",
  view: netChangeView,
  compares: comparesGroups,
  quantity: netChangeRow,
  macros: netChangeMacros,
  revisionNotes: (_results, grid) => grid.revisions.map(noteOn),
};

function netChangeView(entry: NetChangeEntry, results: CoreResults): View {
  const rows = splitRows(entry, results);
  return quantityView(entry, {
    answer: netChangeAnswer(entry.pooled),
    tables: [netChangeTable(rows)],
    listings: [changesTable(entry.changes, runLabeller(results.runs))],
    panels: [childrenPanel(rows, entry.groups ? "figure-5" : "net-change")],
  });
}

function netChangeAnswer(result: NetChange): string {
  if (result.reason !== undefined) return unanswered(result.reason);
  if (!result.bySplit) return `${finding(result)} ${LIMITS}`;
  const findings = result.bySplit.map(
    (onSplit) => `On the split "${onSplit.split}", ${exposure(onSplit.shown)}, ${finding(onSplit)}`,
  );
  return `${findings.join(" ")} The logs don't say which splits selection saw. ${LIMITS}`;
}

function exposure(shown: boolean | undefined): string {
  if (shown === undefined) return "which the editor may have seen";
  return shown ? "which the editor saw" : "of which no task was shown";
}

function finding(estimate: NetChangeEstimate): string {
  const { revisions, repaired, broken, meanPoints, above, below } = estimate;
  const uncertainty = estimate.interval
    ? `95% interval ${points(estimate.interval[0])} to ${points(estimate.interval[1])}`
    : "too few for an interval";
  return (
    `${count(revisions, "viable child", "viable children")} repaired ${count(repaired, "task")} ` +
    `and broke ${broken}, a mean change of ${points(meanPoints)} points (${uncertainty}); ` +
    `${above} scored above the parent and ${below} below.`
  );
}

function netChangeRow({ pooled }: ResultsWithNetChange): QuantityRow {
  return {
    measures: "Tasks repaired minus tasks broken, in one child",
    doesNotEstablish: "A population's long-run gain under selection",
    finding: briefFinding(pooled.netChange),
    estimated: pooled.netChange.reason === undefined,
  };
}

function briefFinding(result: NetChange): string {
  if (result.reason !== undefined) return result.reason;
  if (!result.bySplit) return meanText(result);
  const means = result.bySplit.map((onSplit) => {
    const label = onSplit.split ? `${onSplit.split}: ` : "";
    return `${label}${meanText(onSplit)}`.trim();
  });
  return means.join("; ");
}

/** "+1.0 points [-1.3, +3.3]". */
function meanText(estimate: NetChangeEstimate): string {
  const mean = `${points(estimate.meanPoints)} points`;
  return estimate.interval ? `${mean} ${interval(estimate.interval, points)}` : mean;
}

function netChangeMacros({ pooled }: ResultsWithNetChange): Macros {
  const result = pooled.netChange;
  if (result.reason !== undefined) return {};
  // Several splits are never summed, so they have no single number to name.
  if (result.bySplit && result.bySplit.length > 1) return {};
  return {
    NetChangeChildren: String(result.revisions),
    NetChangePoints: points(result.meanPoints),
    NetChangeInterval: interval(result.interval, points),
  };
}

/** The grid holds each revision's change, so there is a note even if the plan asks for none. */
function noteOn({ change }: GridRevision): RevisionNote {
  if (!change) return { text: "Net change: no task was evaluated on both." };
  return {
    text:
      `Net change: ${change.repaired} repaired and ${change.broken} broken of ` +
      `${count(change.tasks, "task")}, or ${points(change.points)} points.`,
  };
}
