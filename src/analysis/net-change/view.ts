import type { CoreResults } from "../../engine/core-results.js";
import { wordsOf } from "../../model/system-words.js";
import { interval, points, scoreChange } from "../../report/number-text.js";
import { namerOf } from "../../report/paper/table-labels.js";
import { runLabeller } from "../../report/row-labels.js";
import type { Macros, Presenter, QuantityRow, View } from "../../report/view.js";
import { drawnRows } from "../shared/drawn-rows.view.js";
import { betterBy, withSignNote } from "../shared/improvement.view.js";
import { haveOneScore } from "../shared/no-targets.view.js";
import { comparesGroups, quantityView, type ResultsWith } from "../shared/quantity.view.js";
import { obstaclePlace } from "../shared/runs-apart.view.js";
import { verdictWords } from "../shared/verdict.view.js";
import type { NetChangeEstimate } from "./change-estimate.js";
import { childrenPanel } from "./children-panel.view.js";
import type { NetChange, NetChangeEntry } from "./compute.js";
import { headlineOf, markOf, meanText } from "./headline.view.js";
import { withHeldOutAdvice } from "./held-out-advice.view.js";
import { BASIS_WORDS, netChangeAnswer } from "./net-change-answer.view.js";
import {
  hasObstacle,
  NET_CHANGE_QUESTION,
  netChangeOpening,
  runsSentence,
} from "./net-change-brief.view.js";
import { changesTable, netChangeTable, scoreChangeTable } from "./net-change-tables.view.js";
import { splitRows } from "./split-rows.view.js";

type ResultsWithNetChange = ResultsWith<{ netChange: NetChange }>;

export const netChangePresenter: Presenter<NetChangeEntry, ResultsWithNetChange> = {
  title: "Net change",
  question: NET_CHANGE_QUESTION,
  view: netChangeView,
  cautions: ["unpaired-children"],
  compares: comparesGroups,
  quantity: netChangeRow,
  macros: netChangeMacros,
};

function netChangeView(entry: NetChangeEntry, results: CoreResults): View {
  const rows = splitRows(entry, results);
  const withTasks = rows.filter(({ result }) => !result.oneScore);
  const hasTasks = !haveOneScore(results);
  const method = intervalMethod(results, hasTasks);
  const words = wordsOf(results.runs);
  const graded = rows.filter(({ result }) => result.scores).length;
  const figure = entry.groups ? "figure-5" : "net-change";
  const view = quantityView(entry, results, {
    opening: netChangeOpening(entry, results),
    answer: answerOf(entry, results),
    methods: [
      hasTasks
        ? "Net change compares a child with its parent on the tasks that both ran."
        : "Net change compares a child's score with its parent's. A child that crashed is left out.",
    ],
    tables: [
      scoreChangeTable(rows, method, words),
      netChangeTable(hasTasks ? withTasks : [], method, words),
    ],
    headlines: hasTasks && graded > 0 && graded < rows.length ? 2 : 1,
    listings: [changesTable(entry.changes, runLabeller(results.runs), hasTasks)],
    panels: [childrenPanel(drawnRows(rows, results), method, figure, wordsOf(results.runs))],
  });
  return { ...view, answer: withHeldOutAdvice(view.answer, results) };
}

function answerOf(entry: NetChangeEntry, results: CoreResults): string {
  const answer = netChangeAnswer(entry.pooled, entry, wordsOf(results.runs));
  if (entry.pooled.reason !== undefined) return answer;
  const place = obstaclePlace(entry, namerOf(results), hasObstacle);
  const sentences = [answer, place && `The obstacle is in ${place}.`, runsSentence(entry, results)];
  return withSignNote(sentences.filter(Boolean).join(" "), results);
}

function intervalMethod({ options }: CoreResults, hasTasks: boolean): string {
  if (options.bootstrap === "none" && !hasTasks)
    return "allowing for the noise that siblings share";
  if (options.bootstrap === "none") return "clustered by child and task, or paired for one child";
  return `a ${options.bootstrap === "bca" ? "BCa" : "percentile"} bootstrap over children`;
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
  if (!result.bySplit) return briefText(result);
  const means = result.bySplit.map((onSplit) => {
    const label = onSplit.split ? `${onSplit.split}: ` : "";
    return `${label}${briefText(onSplit)}`;
  });
  return means.join("; ");
}

/** Numbers that the verdict doesn't rest on are never shown bare. */
function briefText(estimate: NetChangeEstimate): string {
  const { scores } = estimate;
  const text = scores ? betterBy(scores.mean, scores.interval) : meanText(headlineOf(estimate));
  const mark = markOf(estimate);
  return mark ? `${text} (${mark})` : text;
}

function netChangeMacros({ pooled }: ResultsWithNetChange): Macros {
  const result = pooled.netChange;
  if (result.reason !== undefined) return {};
  // Several splits are never summed, so they have no single number to name.
  if (result.bySplit && result.bySplit.length > 1) return basisMacros(result);
  const { scores, meanPoints } = result;
  return {
    NetChangeChildren: String(result.revisions),
    NetChangePoints: meanPoints === undefined ? undefined : points(meanPoints),
    NetChangeInterval: interval(result.interval, points),
    NetChangeScore: scores && scoreChange(scores.mean),
    NetChangeScoreInterval: interval(scores?.interval, scoreChange),
    ...(result.basis ? basisMacros(result) : { NetChangeVerdict: verdictWords(result.verdict) }),
  };
}

/** A verdict that rests on a fairer comparison is named with it, lest it be quoted with the other. */
function basisMacros(estimate: NetChangeEstimate): Macros {
  const { basis, verdict } = estimate;
  if (!basis) return {};
  const { print } = headlineOf(estimate);
  return {
    NetChangeBasis: BASIS_WORDS[basis.on],
    NetChangeBasisChildren: String(basis.revisions),
    NetChangeBasisMean: print(basis.mean),
    NetChangeBasisInterval: interval(basis.interval, print),
    NetChangeBasisVerdict: verdictWords(verdict),
  };
}
