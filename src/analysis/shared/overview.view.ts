// What a report says that spans several kinds of analysis.
import type { CoreResults } from "../../engine/core-results.js";
import type { RunSummary } from "../../engine/inventory.js";
import { groupBy } from "../../model/collections.js";
import type { Draw } from "../../model/run.js";
import { listOf } from "../../model/text.js";
import type { NextStep, Table } from "../../report/document.js";
import { presentersInUse, type Overview, type Presenters } from "../../report/presentation.js";
import { keepsRunsApart } from "./headlined.js";
import { allLackTargets, haveOneScore } from "./no-targets.view.js";

const QUANTITY_SOURCES =
  'Directedness, spread and net change follow Rong He, "Does ' +
  'Failure Feedback Direct Agent Self-Modification?" (arXiv 2610.14662). The test of spread ' +
  "is inferred from that paper's tables. The verdicts, the intervals, the checks of the design, " +
  "the anytime-valid tests and the tests of graded scores are this tool's own.";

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
  const hasTargets = hasRuns && !allLackTargets(results);
  const usesDraw = presentersInUse(results, presenters).some((presenter) => presenter.usesDraw);
  return {
    title: titleOf(results),
    drawNote: usesDraw && hasTargets ? drawNote(results.runs) : undefined,
    tables: haveOneScore(results) ? [] : quantitiesTables(results, presenters),
    methods: hasTargets ? [QUANTITY_SOURCES] : [],
    poolingNote: poolingNote(results),
    next: poolingSteps(results),
  };
}

function titleOf(results: CoreResults): string {
  if (results.runs.length === 0) return "Learning over a stream of tasks";
  return allLackTargets(results)
    ? "Did the loop improve?"
    : "Did the feedback direct the revisions?";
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

/** One table, or no table if none of the quantities has an estimate. */
function quantitiesTables(results: CoreResults, presenters: Presenters): Table[] {
  const quantities = [...presenters.values()].flatMap((presenter) =>
    presenter.quantity ? { title: presenter.title, ...presenter.quantity(results) } : [],
  );
  if (!quantities.some(({ estimated }) => estimated)) return [];
  return [
    {
      type: "table",
      id: "table-1-quantities",
      title: "The three quantities",
      headers: ["Quantity", "Measures", "Does not establish", "In this data"],
      labelColumns: 4,
      rows: quantities.map(({ title, measures, doesNotEstablish, finding }) => [
        title,
        measures,
        doesNotEstablish,
        keepsRunsApart(results) ? "See each run's own." : finding,
      ]),
      notes: [],
    },
  ];
}

function poolingNote(results: CoreResults): string | undefined {
  if (results.pooled.unlike) return results.pooled.unlike;
  if (!results.pooled.benchmarks) return undefined;
  return keepsRunsApart(results)
    ? "They aren't shown to be of one benchmark, so each is judged alone."
    : "They aren't shown to be of one benchmark, and are pooled wherever the plan asks for that.";
}

function poolingSteps(results: CoreResults): NextStep[] {
  if (!keepsRunsApart(results) || results.pooled.unlike) return [];
  const alike = results.pooled.benchmarks!.find((runs) => runs.length > 1);
  const text = alike
    ? `For pooled verdicts, analyse the runs of one benchmark by themselves, such as ${listOf(alike, 3)}. If all are of one, give --same-benchmark.`
    : "If the runs are of one benchmark after all, give --same-benchmark to pool them.";
  return [{ text }];
}
