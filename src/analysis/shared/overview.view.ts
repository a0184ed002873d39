// What a report says that spans several kinds of analysis.
import type { CoreResults } from "../../engine/core-results.js";
import type { RunSummary } from "../../engine/inventory.js";
import { groupBy } from "../../model/collections.js";
import type { Draw } from "../../model/run.js";
import { listOf } from "../../model/text.js";
import type { Table } from "../../report/document.js";
import {
  comparedIn,
  presentersInUse,
  type Overview,
  type Presenters,
} from "../../report/presentation.js";

const QUANTITY_METHODS =
  "A revision is eligible if its child was evaluated on its target and on at least one other " +
  "failure that could have been drawn. If the editor ignored the target, that target is as " +
  "likely to be among the child's repairs as any of those failures, which gives an exact " +
  "null for the number of targets repaired. Spread holds each child's outcomes fixed and " +
  "redraws its target. Net change compares a child with its parent on the tasks that both ran.";

const QUANTITY_SOURCES =
  'The three quantities, and the numbering of tables and figures, follow Rong He, "Does ' +
  'Failure Feedback Direct Agent Self-Modification?" (arXiv 2610.14662). The test of spread ' +
  "is inferred from that paper's tables. The verdicts, the intervals, the checks of the design, " +
  "the anytime-valid tests and the tests of graded scores are this tool's own.";

const CONTRAST_METHODS =
  "A contrast averages, within each paired unit, the revisions that match each term, and " +
  "takes the weighted sum of the terms. A unit that lacks a term is dropped. The p flips " +
  "the signs of whole clusters, which is exact if their sums are independent and " +
  "symmetric under the null. These rules are inferred from the paper's tables. Unless the plan " +
  "asks for a bootstrap, the interval inverts that test. A verdict also allows for skew that few " +
  "clusters could hide, which is this tool's own rule.";

const SCREENING_METHODS =
  "Under screening, repairs and breaks among the tasks shown are hypergeometric under the null, " +
  "and the test conditions on there being more repairs than breaks. Tasks shown take their " +
  "minibatch scores. This test is the tool's own.";

/** Each completes the sentence "In this run, targets were …". */
const DRAW_MEANINGS: Record<Draw | "assumed" | "all-evaluated" | "probed", string> = {
  random:
    "drawn at random from the parent's failures, as the tests of directedness and spread need.",
  assumed: "assumed to be drawn at random. Directedness and spread are tests only if that is true.",
  screened: "the failures in a minibatch, and only children that improved on it were evaluated.",
  "all-evaluated":
    "the failures in a minibatch, and every child was evaluated, whether or not it improved.",
  "not-random": "not drawn at random, so directedness and spread are descriptions and no tests.",
  probed:
    "drawn at random by the probe, which scored rejected children too, so the screen doesn't bias " +
    "directedness or spread. Everything else comes from the run's own log.",
  none: "not drawn at all, so directedness and spread don't apply.",
};

export function overviewOf(results: CoreResults, presenters: Presenters): Overview {
  const hasRuns = results.runs.length > 0;
  const usesDraw = presentersInUse(results, presenters).some((presenter) => presenter.usesDraw);
  return {
    title: hasRuns ? "Did the feedback direct the revisions?" : "Learning over a stream of tasks",
    drawNote: usesDraw ? drawNote(results.runs) : undefined,
    tables: quantitiesTables(results, presenters),
    methods: sharedMethods(results, presenters),
  };
}

/** How each run's targets were drawn, and what can therefore be concluded. */
function drawNote(runs: readonly RunSummary[]): string {
  const byDraw = groupBy(runs, drawMeaningOf);
  const sentences = [...byDraw].map(([draw, runsOfDraw]) => {
    const names = runsOfDraw.map(({ run }) => run);
    const isEveryRun = names.length === runs.length && names.length > 1;
    const subject = isEveryRun ? "every run" : listOf(names, Infinity);
    return `In ${subject}, targets were ${DRAW_MEANINGS[draw]}`;
  });
  return sentences.join(" ");
}

function drawMeaningOf({
  draw,
  drawAssumed,
  allEvaluated,
  probed,
}: RunSummary): keyof typeof DRAW_MEANINGS {
  if (probed) return "probed";
  if (allEvaluated && draw === "random") return "all-evaluated";
  return drawAssumed ? "assumed" : draw;
}

/** Table 1, or no table if none of the quantities has an estimate. */
function quantitiesTables(results: CoreResults, presenters: Presenters): Table[] {
  const quantities = [...presenters.values()].flatMap((presenter) =>
    presenter.quantity ? { title: presenter.title, ...presenter.quantity(results) } : [],
  );
  if (!quantities.some(({ estimated }) => estimated)) return [];
  return [
    {
      type: "table",
      id: "table-1-quantities",
      title: "Table 1. The three quantities",
      headers: ["Quantity", "Measures", "Does not establish", "In this data"],
      labelColumns: 4,
      rows: quantities.map(({ title, measures, doesNotEstablish, finding }) => [
        title,
        measures,
        doesNotEstablish,
        finding,
      ]),
      notes: [],
    },
  ];
}

function sharedMethods(results: CoreResults, presenters: Presenters): string[] {
  const paragraphs: string[] = [];
  if (results.runs.length > 0) paragraphs.push(QUANTITY_METHODS, QUANTITY_SOURCES);
  if (comparedIn(results, presenters).has("contrasts")) paragraphs.push(CONTRAST_METHODS);
  if (results.runs.some(({ draw, probed }) => draw === "screened" && !probed))
    paragraphs.push(SCREENING_METHODS);
  return paragraphs;
}
