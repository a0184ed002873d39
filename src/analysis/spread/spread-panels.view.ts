import { withArticle, type SystemWords } from "../../model/system-words.js";
import type { Mark, Panel } from "../../report/figures/plot.js";
import {
  inPercent,
  placeOf,
  placeOfSlice,
  sizes,
  within,
  type Place,
} from "../../report/panel-parts.js";
import type { Row } from "../../report/row-labels.js";
import { intervalName } from "../shared/quantity.view.js";
import type { SpreadEntry } from "./compute.js";
import type { SpreadEstimate } from "./spread-estimate.js";

type ChartRow = Row<SpreadEstimate>;

interface ReachRow {
  place: Place;
  result: SpreadEstimate;
}

const BAND_TEXT =
  "The grey band holds 95% of what chance gives when the targets are picked again at random, and " +
  "the tick is its mean. Spread would lie to the right of the band.";
const BAND_NAMES = { bandName: "95% null band", centreName: "Null mean" };

export function bandPanel(rows: readonly ChartRow[], figure: string): Panel | undefined {
  if (rows.length === 0) return undefined;
  const revisions = sizes(rows.map(({ result }) => result.eligible));
  const marks = rows.map((row) => ({
    ...placeOf(row),
    series: "Observed",
    estimate: 100 * row.result.difference,
    band: inPercent(row.result.nullBand),
    centre: 100 * row.result.nullMean,
    note: `n = ${row.result.eligible}`,
  }));
  return {
    name: "band",
    figure,
    title: "Category spread",
    caption:
      "How much more often other failures were repaired in the target's category than outside it " +
      `(${revisions} revisions). ${BAND_TEXT}`,
    plots: [
      {
        kind: "rows",
        axis: { title: "In the category minus outside (points)" },
        marks,
        ...BAND_NAMES,
      },
    ],
  };
}

export function scoreBandPanel(graded: readonly ChartRow[], figure: string): Panel | undefined {
  if (graded.length === 0) return undefined;
  const revisions = sizes(graded.map(({ result }) => result.eligible));
  const marks = graded.map((row) => ({
    ...placeOf(row),
    series: "Observed",
    estimate: row.result.scores!.difference,
    band: row.result.scores!.nullBand,
    centre: row.result.scores!.nullMean,
    note: `n = ${row.result.eligible}`,
  }));
  return {
    name: "scores",
    figure,
    title: "Category spread, in scores",
    caption:
      "How much more the score improved in the target's category than outside it " +
      `(${revisions} revisions). ${BAND_TEXT}`,
    plots: [
      {
        kind: "rows",
        axis: { title: "Improvement, category minus outside (score)" },
        marks,
        ...BAND_NAMES,
      },
    ],
  };
}

/** Only an analysis with groups has the rates that this draws. */
export function reachPanel(
  entry: SpreadEntry,
  bootstrapped: boolean,
  { child: [child] }: SystemWords,
): Panel | undefined {
  const axisTitle = `Repaired by the ${child} (%)`;
  const rows = reachRows(entry);
  if (rows.length === 0) return undefined;
  const revisions = sizes(rows.map(({ result }) => result.eligible));
  const scoring = entry.scoring ? `; ${entry.scoring} scoring` : "";
  const marks = rows.flatMap(reachMarks);
  return {
    name: "rates",
    figure: "figure-5",
    title: "How far repair reaches",
    formerNames: { [axisTitle]: "Repaired by the child (%)" },
    caption:
      `How often ${withArticle(child)} repaired its target, the other failures in that category, and those elsewhere ` +
      `(${revisions} revisions${scoring}). Within a cause, only its failures count. ` +
      `Intervals are 95%: Clopper-Pearson for the target, and otherwise a ${intervalName(bootstrapped)}.`,
    plots: [
      {
        kind: "rows",
        axis: { title: axisTitle },
        marks,
        seriesFactor: "repair of",
      },
    ],
  };
}

/** Each group under the first scoring, and each cause within it where there are several. */
function reachRows(entry: SpreadEntry): ReachRow[] {
  const rows: ReachRow[] = [];
  for (const { group, scoring, result } of entry.groups ?? []) {
    if (scoring !== entry.scoring || result.reason !== undefined) continue;
    const place = placeOfSlice({ group });
    const causes = (result.byCause ?? []).filter(
      ({ difference }) => difference !== result.difference,
    );
    const isOnlyRow = causes.length === 0 && place.factors!.length === 0;
    rows.push({ place: isOnlyRow ? place : within(place, "cause", "All causes"), result });
    for (const ofCause of causes) {
      rows.push({ place: within(place, "cause", ofCause.cause), result: ofCause });
    }
  }
  return rows;
}

function reachMarks({ place, result }: ReachRow): Mark[] {
  const { target, category, outside } = result.rates!;
  const markOf = (series: string, { rate, interval }: typeof target, note?: string): Mark => ({
    ...place,
    series,
    note,
    estimate: 100 * rate,
    interval: inPercent(interval),
  });
  return [
    markOf("Target", target),
    markOf("Its category", category, `n = ${result.eligible}`),
    markOf("Other categories", outside),
  ];
}
