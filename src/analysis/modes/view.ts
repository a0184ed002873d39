import type { CoreResults } from "../../engine/core-results.js";
import { count } from "../../model/text.js";
import { points, pStatement } from "../../report/number-text.js";
import type { Presenter, View } from "../../report/view.js";
import { haveOneScore, unlessNoTargets } from "../shared/no-targets.view.js";
import { cantTellText, NO_STORED_VERDICT } from "../shared/verdict.view.js";
import type { ModesEntry } from "./compute.js";
import type { ModeEstimate, ModeResult } from "./mode-estimate.js";
import { modesByRunTable, pooledModesTable, verdictsTable } from "./modes-tables.view.js";
import { MODES_QUESTION, modesOpening } from "./modes-brief.view.js";
import { changesPanel } from "./modes-panels.view.js";

export const modesPresenter: Presenter<ModesEntry> = {
  title: "Failure modes",
  question: MODES_QUESTION,
  view: (entry, results) => {
    const view = modesView(entry, results);
    return haveOneScore(results) ? unlessNoTargets(view, results) : view;
  },
  methods:
    "A failure mode's rate is its tasks over the tasks submitted. An attempt succeeds if its " +
    "child works and has a lower rate than its parent. The p permutes the goal within strata, " +
    "exactly. The stratified test is inferred from the paper's table. A yes also needs the test " +
    "that permutes the goal among siblings, and both are adjusted by Holm's method. That rule " +
    "is the tool's own.",
};

function modesView(entry: ModesEntry, results: CoreResults): View {
  const { pooled, runs } = entry;
  const scope = runs.length > 1 ? [`${runs.length} runs pooled`] : [];
  const estimates = pooled.filter((result) => result.reason === undefined);
  const isStored = estimates.some(({ verdict }) => !verdict);
  const answer = [...pooled.map(finding), ...(isStored ? [NO_STORED_VERDICT] : [])].join(" ");
  const opening = modesOpening(entry, results);
  if (estimates.length === 0)
    return { opening, answer, unanswerable: true, scope, tables: [], panels: [] };

  const tables = [pooledModesTable(pooled, estimates), verdictsTable(entry, results)];
  if (runs.length > 1) tables.push(modesByRunTable(entry, results));
  return { opening, answer, scope, tables, panels: [changesPanel(pooled, estimates)] };
}

function finding(result: ModeResult): string {
  if (result.reason !== undefined) return `${result.mode}: no answer. ${result.reason}`;
  const { mode, verdict } = result;
  if (!verdict) return `${mode}: ${countsText(result)}.`;
  if (verdict.answer === "cant-tell") {
    return `${mode}: ${countsText(result)}. ${cantTellText(verdict)}`;
  }
  const conclusion =
    verdict.answer === "yes"
      ? "the goal reduced it more often"
      : "no evidence that the goal reduced it more often";
  return `${mode}: ${conclusion}. ${countsText(result)} (${testsText(result)}).`;
}

function countsText({ withGoal, without }: ModeEstimate): string {
  return (
    `${withGoal.reduced} of ${count(withGoal.attempts, "attempt")} with its goal made a working ` +
    `child with less of it, against ${without.reduced} of ${without.attempts} without`
  );
}

/** A result with a verdict has both tests. */
function testsText(estimate: ModeEstimate): string {
  const siblings = estimate.siblings!;
  const isAdjusted = estimate.pAdjusted !== estimate.p || siblings.pAdjusted !== siblings.p;
  const name = isAdjusted ? "adjusted p" : "p";
  return (
    `${points(estimate.riskDifference!)} points, one-sided ${pStatement(estimate.pAdjusted!, name)}; ` +
    `among siblings ${points(siblings.riskDifference)}, ${pStatement(siblings.pAdjusted!, name)}`
  );
}
