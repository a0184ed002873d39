// Runs that showed their editor no failure are asked nothing about targets, beyond one line.
import type { CoreResults } from "../../engine/core-results.js";
import type { RunSummary } from "../../engine/inventory.js";
import type { TaskGrid } from "../../model/task-grid.js";
import type { View } from "../../report/view.js";

const TO_ANSWER = "To learn whether the failure shown is repaired more, and whether repair spreads";
const DRAW_ONE =
  "show the editor a failure drawn at random, record which, and run the child on that failure and the parent's others";

function lacksTargets({ draw, probed }: RunSummary): boolean {
  return draw === "none" && !probed;
}

export function allLackTargets({ runs }: CoreResults): boolean {
  return runs.length > 0 && runs.every(lacksTargets);
}

export function gridLacksTargets({ runs }: CoreResults, grid: TaskGrid): boolean {
  return runs.some((summary) => summary.run === grid.run && lacksTargets(summary));
}

export function haveOneScore({ runs }: CoreResults): boolean {
  return runs.length > 0 && runs.every(({ oneScore }) => oneScore);
}

/** A plan that asks for nothing else keeps its rows, which say why there is no answer. */
export function unlessNoTargets(view: View, results: CoreResults): View {
  const asksMore = results.analyses.some(({ kind }) => kind === "net-change" || kind === "gain");
  const shown = haveOneScore(results) ? { ...view, tables: [], listings: [], panels: [] } : view;
  if (!asksMore || !allLackTargets(results)) return shown;
  const text = haveOneScore(results)
    ? `${TO_ANSWER}, log a score for each task, ${DRAW_ONE}.`
    : `${TO_ANSWER}, ${DRAW_ONE}.`;
  return { ...shown, unanswerable: true, onlyLine: text, opening: { findings: [] }, panels: [] };
}
