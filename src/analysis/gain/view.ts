import type { CoreResults } from "../../engine/core-results.js";
import { interval } from "../../report/number-text.js";
import { runRows, type Row } from "../../report/row-labels.js";
import { entriesOf, type Macros, type Presenter, type View } from "../../report/view.js";
import { withSignNote } from "../shared/improvement.view.js";
import { haveOneScore } from "../shared/no-targets.view.js";
import { verdictWords } from "../shared/verdict.view.js";
import type { GainEntry } from "./compute.js";
import { answerForRuns, gainAnswer } from "./gain-answer.view.js";
import { GAIN_QUESTION, gainOpening } from "./gain-brief.view.js";
import { costPanel, gainPanel } from "./gain-panels.view.js";
import type { Gain, GainEstimate } from "./gain-result.js";
import {
  costTable,
  everyAgentTable,
  gainTable,
  heldOutTable,
  rescoreTable,
} from "./gain-tables.view.js";
import { expectedGain, unitOf } from "./gain-text.view.js";
import { ONE_SCORE_METHODS } from "./one-score-gain.view.js";

const METHODS =
  "The best agent was chosen for its score, so its lead over the seed overstates its gain. Where " +
  "both were scored on held-out tasks, their paired comparison there is the answer. Otherwise the " +
  "gain is a model's posterior: luck is measured from how agents differ task by task, and is partly " +
  "inherited; each edit has a heavy-tailed effect; and an agent's true gain is the sum along its " +
  "path. It takes luck to be independent from task to task, so it mistakes a drift or an outage " +
  "in a whole evaluation for an edit's effect. This method is the tool's own.";

export const gainPresenter: Presenter<GainEntry> = {
  title: "Gain",
  question: GAIN_QUESTION,
  view: gainView,
  cautions: ["held-out-used", "held-out-unpaired", "held-out-same-agent"],
  macros: gainMacros,
};

function gainView(entry: GainEntry, results: CoreResults): View {
  const rows = runRows(entry.runs, results);
  const runs = rows.filter(hasEstimate);
  const isOneRun = rows.length === 1;
  // One run's answer says in words what the later tables hold.
  const headlineTables = [
    gainTable(runs),
    heldOutTable(runs),
    ...(isOneRun ? [] : [costTable(runs)]),
  ];
  return {
    opening: gainOpening(entry, results),
    methods: [
      ...(haveOneScore(results) ? [] : [METHODS]),
      ...(results.runs.some(({ oneScore }) => oneScore) ? [ONE_SCORE_METHODS] : []),
    ],
    unanswerable: runs.length === 0,
    answer: isOneRun ? answerOfRun(rows[0]!.result, results) : answerForRuns(rows),
    tables: [gainTable(runs), heldOutTable(runs), costTable(runs), rescoreTable(runs)],
    headlines: headlineTables.filter((table) => table.rows.length > 0).length,
    listings: [everyAgentTable(runs)],
    panels: [gainPanel(runs), costPanel(runs)],
  };
}

function answerOfRun(gain: Gain, results: CoreResults): string {
  return gain.reason === undefined ? withSignNote(gainAnswer(gain), results) : gainAnswer(gain);
}

function hasEstimate(row: Row<Gain>): row is Row<GainEstimate> {
  return row.result.reason === undefined;
}

/** Several runs have no one gain to name. Their numbers have macros as the cells of the table. */
function gainMacros(results: CoreResults): Macros {
  const gain = entriesOf<GainEntry>(results, "gain")[0]?.pooled;
  if (!gain || gain.reason !== undefined) return {};
  const { change } = unitOf(gain);
  const { heldOut } = gain;
  const expected = expectedGain(gain);
  return {
    GainLogged: change(gain.observed),
    GainExpected: expected && change(expected.estimate),
    GainInterval: interval(expected?.interval, change),
    GainHeldOut: heldOut && change(heldOut.difference),
    GainHeldOutInterval: interval(heldOut?.interval, change),
    GainVerdict: verdictWords(gain.verdict),
  };
}
