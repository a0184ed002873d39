import type { Mark, Panel } from "../../report/figures/plot.js";
import { inPercent, sizes } from "../../report/panel-parts.js";
import type { Row } from "../../report/row-labels.js";
import { partsOf } from "../../report/slice-labels.js";
import { intervalName } from "../shared/quantity.view.js";
import type { SpreadEntry } from "./compute.js";
import type { SpreadEstimate } from "./spread-estimate.js";

type ChartRow = Pick<Row<SpreadEstimate>, "parts" | "result">;

const BAND_NAMES = { bandName: "95% null band", centreName: "Null mean" };

export function bandPanel(rows: readonly ChartRow[], figure: string): Panel | undefined {
  if (rows.length === 0) return undefined;
  const revisions = sizes(rows.map(({ result }) => result.eligible));
  const marks = rows.map(({ parts, result }) => ({
    label: parts,
    series: "Observed",
    estimate: 100 * result.difference,
    band: inPercent(result.nullBand),
    centre: 100 * result.nullMean,
    note: `n = ${result.eligible}`,
  }));
  return {
    name: "band",
    figure,
    title: "Category spread",
    caption:
      `The repair rate in the target's category minus that outside it (${revisions} revisions), ` +
      "against its mean and central 95% when targets are redrawn. Spread would lie to the right " +
      "of the band.",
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
  const marks = graded.map(({ parts, result: { eligible, scores } }) => ({
    label: parts,
    series: "Observed",
    estimate: scores!.difference,
    band: scores!.nullBand,
    centre: scores!.nullMean,
    note: `n = ${eligible}`,
  }));
  return {
    name: "scores",
    figure,
    title: "Category spread, in scores",
    caption:
      `The change of score in the target's category minus that outside it (${revisions} ` +
      "revisions), against its mean and central 95% when targets are redrawn.",
    plots: [
      {
        kind: "rows",
        axis: { title: "In the category minus outside (score)" },
        marks,
        ...BAND_NAMES,
      },
    ],
  };
}

/** Only an analysis with groups has the rates that this draws. */
export function reachPanel(entry: SpreadEntry, bootstrapped: boolean): Panel | undefined {
  const rows = reachRows(entry);
  if (rows.length === 0) return undefined;
  const revisions = sizes(rows.map(({ result }) => result.eligible));
  const scoring = entry.scoring ? `; ${entry.scoring} scoring` : "";
  const marks = rows.flatMap(reachMarks);
  return {
    name: "rates",
    figure: "figure-5",
    title: "How far repair reaches",
    caption:
      "Repair of the target, of the rest of its category and of other categories " +
      `(${revisions} revisions${scoring}). Within a cause, only its failures count. ` +
      `Intervals are 95%: Clopper-Pearson for the target, and otherwise a ${intervalName(bootstrapped)}.`,
    plots: [{ kind: "rows", axis: { title: "Repaired by the child (%)" }, marks }],
  };
}

/** Each group under the first scoring, and each cause within it where there are several. */
function reachRows(entry: SpreadEntry): ChartRow[] {
  const rows: ChartRow[] = [];
  for (const { group, scoring, result } of entry.groups ?? []) {
    if (scoring !== entry.scoring || result.reason !== undefined) continue;
    const parts = partsOf({ group });
    rows.push({ parts, result });
    for (const within of result.byCause ?? []) {
      const repeatsGroup = within.difference === result.difference;
      if (!repeatsGroup) rows.push({ parts: [...parts, within.cause], result: within });
    }
  }
  return rows;
}

function reachMarks({ parts, result }: ChartRow): Mark[] {
  const { target, category, outside } = result.rates!;
  const markOf = (series: string, { rate, interval }: typeof target, note?: string): Mark => ({
    label: parts,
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
