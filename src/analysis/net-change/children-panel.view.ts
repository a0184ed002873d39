import { groupBy } from "../../model/collections.js";
import { workingChild, type SystemWords } from "../../model/system-words.js";
import type { Mark, Panel } from "../../report/figures/plot.js";
import { capital } from "../../report/number-text.js";
import { MOST_DOTS } from "../../report/figures/swarm.js";
import { sizes } from "../../report/panel-parts.js";
import type { NetChangeEstimate } from "./change-estimate.js";
import { headlineOf, markOf } from "./headline.view.js";
import type { SplitRow } from "./split-rows.view.js";

type EstimatedRow = SplitRow & { result: NetChangeEstimate };

/** `method` says how the intervals were made. */
export function childrenPanel(
  allRows: readonly SplitRow[],
  method: string,
  figure: string,
  words: SystemWords,
): Panel | undefined {
  const rows = allRows.filter((row): row is EstimatedRow => row.result.reason === undefined);
  if (rows.length === 0) return undefined;
  const [child] = workingChild(words);
  const title = `Net change of each ${child}`;
  const children = sizes(rows.map(({ changes }) => changes.length));
  const isMany = rows.some(({ changes }) => changes.length > MOST_DOTS);
  const histogram = isMany ? ", and a row of many is a histogram" : "";
  const inScores = rows.filter(({ result }) => result.scores);
  const inPoints = rows.filter(({ result }) => !result.scores);
  const pointsTitle = `${capital(words.child[0])} minus parent (points)`;
  // A score may be better when lower, and its gain is then the parent's less the child's.
  const dot = inScores.length > 0 ? "gain over its parent" : "score minus its parent's";
  const byMetric = groupBy(inScores, ({ metric }) => metric ?? "score");
  const units = [
    ...[...byMetric].map(([metric, rows]) => ({ title: `Gain over the parent (${metric})`, rows })),
    { title: pointsTitle, rows: inPoints },
  ];
  return {
    name: "children",
    figure,
    title,
    formerNames: {
      [title]: "Net change of each viable child",
      [pointsTitle]: "Child minus parent (points)",
    },
    caption:
      `Each dot is one ${child}'s ${dot} (${children})${histogram}. ` +
      `Beneath them is their mean with its 95% interval, ${method}. The ` +
      "fractions count those above their parent.",
    plots: units
      .filter((unit) => unit.rows.length > 0)
      .map((unit) => ({
        kind: "rows",
        axis: { title: unit.title },
        marks: unit.rows.map(markFor),
        seriesFactor: "scoring",
        eachName: `One ${words.child[0]}`,
        estimateName: "Mean and 95% interval",
        noteName: "Above parent",
      })),
  };
}

function markFor({ place, series, changes, result }: EstimatedRow): Mark {
  const { mean, interval, above } = headlineOf(result);
  const mark = markOf(result);
  return {
    ...place,
    label: mark ? [...place.label, mark] : place.label,
    series,
    each: changes.map(({ points, scores }) => (result.scores ? scores!.mean : points!)),
    estimate: mean,
    interval,
    note: `${above}/${result.revisions}`,
  };
}
