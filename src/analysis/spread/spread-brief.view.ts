// Spread in one line, and what to do about it.
import type { CoreResults } from "../../engine/core-results.js";
import { interval, points, pStatement, scoreChangeAmong } from "../../report/number-text.js";
import { namerOf } from "../../report/paper/table-labels.js";
import type { Opening } from "../../report/view.js";
import {
  findingOver,
  obstacleOf,
  remedySteps,
  renamed,
  resultsIn,
  verdictColumn,
  type Brief,
} from "../shared/findings.view.js";
import { headlined } from "../shared/headlined.js";
import { qualified } from "../shared/target-answer.view.js";
import type { Spread, SpreadEntry, SpreadResult } from "./compute.js";
import { NO_CATEGORIES } from "./spread-finding.js";

export const SPREAD_QUESTION = "Did repair spread to its category?";

export function spreadOpening(entry: SpreadEntry, results: CoreResults): Opening {
  const shown = renamed(headlined(entry, results), namerOf(results));
  // A flaw of the draw is directedness's too, and that gives the remedy.
  const hasDirectedness = results.analyses.some(({ kind }) => kind === "directedness");
  const toRemedy = resultsIn(shown).filter(({ flaw }) => !(flaw && hasDirectedness));
  return {
    findings: [qualified(findingOver(SPREAD_QUESTION, shown, briefOf, whyNot), entry, results)],
    next: remedySteps("spread", toRemedy),
    byRun: verdictColumn("Spread", entry, shown),
  };
}

function whyNot(result: Spread): string {
  return result.reason === NO_CATEGORIES
    ? "It needs a category for each task."
    : obstacleOf(result);
}

/** Chance need not give 0, so the sentence names what it gives and the interval is drawn against that. */
function briefOf(result: SpreadResult): Brief {
  const { difference, nullMean, interval: ends, p } = result.scores ?? result;
  const print = result.scores
    ? scoreChangeAmong([difference, nullMean, ...(ends ?? [])])
    : (share: number) => points(100 * share);
  const size = `${print(difference)}${result.scores ? " in score" : " points"}`;
  const lead = result.scores ? `An improvement of ${size}` : size;
  return {
    sentence: `${lead} over other categories, where chance gives ${print(nullMean)} (${pStatement(p)}).`,
    interval: ends && {
      estimate: difference,
      low: ends[0],
      high: ends[1],
      reference: nullMean,
      scale: "linear",
      label: `${size} ${interval(ends, print)}`,
    },
  };
}
