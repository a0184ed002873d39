import type { CoreResults } from "../../engine/core-results.js";
import type { TaskGrid } from "../../model/task-grid.js";
import { count } from "../../model/text.js";
import { wordsOf } from "../../model/system-words.js";
import {
  points,
  pStatement,
  pValue,
  scoreChange,
  scoreChangeAmong,
} from "../../report/number-text.js";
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
import { drawnRows } from "../shared/drawn-rows.view.js";
import { gridLacksTargets, unlessNoTargets } from "../shared/no-targets.view.js";
import {
  comparesGroups,
  drawScope,
  isBootstrapped,
  quantityView,
  type ResultsWith,
} from "../shared/quantity.view.js";
import { dissentingRunsSentence, locatedVerdict } from "../shared/runs-apart.view.js";
import { answerWith, briefWith, sharedDrawsSentence } from "../shared/target-answer.view.js";
import { verdictWords } from "../shared/verdict.view.js";
import type { Spread, SpreadEntry, SpreadResult } from "./compute.js";
import { SPREAD_QUESTION, spreadOpening } from "./spread-brief.view.js";
import { bandPanel, reachPanel, scoreBandPanel } from "./spread-panels.view.js";
import { spreadByCauseTable, spreadScoresTable, spreadTable } from "./spread-tables.view.js";

type ResultsWithSpread = ResultsWith<{ spread: Spread }>;

export const spreadPresenter: Presenter<SpreadEntry, ResultsWithSpread> = {
  title: "Spread",
  question: SPREAD_QUESTION,
  view: (entry, results) => unlessNoTargets(spreadView(entry, results), results),
  methods:
    "The rest of the target's category is compared with the other categories. The test holds " +
    "each child's outcomes fixed and redraws its target.",
  usesDraw: true,
  compares: comparesGroups,
  quantity: spreadRow,
  macros: spreadMacros,
  revisionNotes,
};

function spreadView(entry: SpreadEntry, results: CoreResults): View {
  const rows = rowsOf(entry, results).map(markDescriptive);
  const estimates = estimated(rows);
  const figure = entry.groups ? "spread" : "figure-2";
  const graded = estimates.filter(({ result }) => result.scores);
  return quantityView(entry, results, {
    opening: spreadOpening(entry, results),
    answer: spreadAnswer(entry),
    scope: drawScope(results),
    tables: [spreadScoresTable(graded), spreadTable(rows), spreadByCauseTable(rows)],
    headlines: graded.length > 0 && graded.length < estimates.length ? 2 : 1,
    panels: [
      scoreBandPanel(drawnRows(graded, results), figure),
      bandPanel(drawnRows(estimates, results), figure),
      reachPanel(entry, isBootstrapped(results), wordsOf(results.runs)),
    ],
  });
}

function spreadAnswer(entry: SpreadEntry): string {
  const result = entry.pooled;
  if (result.reason !== undefined) return unanswered(result.reason);
  const answer = answerWith(locatedVerdict(entry), findingOf(result), () => [
    sharedDrawsSentence(result.sharedDraws),
    result.verdict!.answer === "yes"
      ? "That does not establish that the repair generalizes to other tasks."
      : "That does not show that there is no spread, and says nothing of other tasks.",
  ]);
  return [answer, dissentingRunsSentence(entry)].filter((text) => text !== undefined).join(" ");
}

function findingOf(result: SpreadResult): string {
  const { observed, expected, p } = printed(result);
  const measure = result.scores ? "improvement in score" : "repair rate";
  const test = result.verdict?.answer === "cant-tell" ? "" : ` (one-sided ${p})`;
  return (
    `In ${count(result.eligible, "revision")}, the ${measure} in the rest of the target's ` +
    `category differed from that in other categories by ${observed}, where chance would give ` +
    `${expected}${test}.`
  );
}

/** The test that decides, in its own unit. */
function printed(result: SpreadResult): { observed: string; expected: string; p: string } {
  const { difference, nullMean, p } = result.scores ?? result;
  const print = scoreChangeAmong([difference, nullMean]);
  return {
    observed: result.scores ? print(difference) : `${points(100 * difference)} points`,
    expected: result.scores ? print(nullMean) : points(100 * nullMean),
    p: pStatement(p),
  };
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
  const { observed, expected, p } = printed(result);
  const finding = `${observed}, ${expected} expected`;
  const hasTest = result.interpretation === "test" && result.verdict?.answer !== "cant-tell";
  return briefWith(result.verdict, hasTest ? `${finding}; ${p}` : finding);
}

function spreadMacros({ pooled }: ResultsWithSpread): Macros {
  const result = pooled.spread;
  if (result.reason !== undefined) return {};
  return {
    SpreadEligible: String(result.eligible),
    SpreadPoints: points(100 * result.difference),
    SpreadP: pValue(result.p),
    SpreadVerdict: verdictWords(result.verdict),
    SpreadScoreDifference: result.scores && scoreChange(result.scores.difference),
    SpreadScoreP: result.scores && pValue(result.scores.p),
  };
}

/** The notes come from the plan's first analysis of spread. */
function revisionNotes(results: CoreResults, grid: TaskGrid): RevisionNote[] {
  const [entry] = entriesOf<SpreadEntry>(results, "spread");
  if (!entry || gridLacksTargets(results, grid)) return [];
  const inRun = entry.differences.filter(({ run }) => run === grid.run);
  const byChild = new Map(inRun.map(({ child, difference }) => [child, difference]));
  return grid.revisions.map(({ child }) => {
    const difference = child === undefined ? undefined : byChild.get(child);
    if (difference === undefined) return { text: "Spread: not defined for this revision." };
    const size = points(100 * difference);
    return { text: `Spread: repair in the target's category minus outside it is ${size} points.` };
  });
}
