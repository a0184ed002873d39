import type { Measure } from "../../engine/measures.js";
import type { Panel } from "../../report/figures/plot.js";
import { capital } from "../../report/number-text.js";
import { sizes } from "../../report/panel-parts.js";
import { sliceColumns } from "../../report/slice-labels.js";
import { gradedCaption, measureName, unitOf } from "../shared/measure-name.view.js";
import { roughCaption } from "../shared/rough-interval.view.js";
import type { CellsEntry } from "./compute.js";
import { placementOf } from "./placement.view.js";

/** The panel of the measure at an index. */
export function measurePanel(
  entry: CellsEntry,
  index: number,
  isBootstrap: boolean,
): Panel | undefined {
  const { groups, measures } = entry;
  const estimates = groups.flatMap((slice) => {
    const mean = slice.result.means[index]!;
    return mean.reason === undefined ? { slice, mean } : [];
  });
  if (estimates.length === 0) return undefined;

  const measure = measures[index]!;
  const { headers } = sliceColumns(groups);
  const keys = headers.join(" and ") || "cell";
  const units = sizes(estimates.map(({ mean }) => mean.units));
  const method = isBootstrap ? "bootstrap" : "t";
  const means = estimates.map(({ mean }) => mean);
  const { place, ...factors } = placementOf(groups);
  const marks = estimates.map(({ slice, mean }) => ({
    ...place(slice),
    estimate: mean.meanPoints ?? mean.meanScore,
    interval: mean.interval,
  }));
  return {
    name: panelName(measures, index),
    figure: "figure-7",
    title: capital(measure.measure.replaceAll("-", " ")),
    caption:
      `Mean ${measureName(measure)} for each ${keys}, with its 95% ${method} interval over ` +
      `${intervalUnits(entry, isBootstrap)} (${units}).` +
      roughCaption(means) +
      gradedCaption(means),
    captionNames: [
      { lead: "for each ", names: headers },
      { lead: "units of ", names: entry.pairedBy ?? [] },
      { lead: "clustered by ", names: entry.clusterBy ?? [] },
    ],
    plots: [
      {
        kind: "rows",
        axis: { title: measureTitle(measure) },
        marks,
        ...factors,
        estimateName: "Mean and 95% interval",
      },
    ],
  };
}

/** A plan may ask for one measure on several splits, so later panels of a name are numbered. */
function panelName(measures: readonly Measure[], index: number): string {
  const { measure } = measures[index]!;
  const earlier = measures.slice(0, index).filter((other) => other.measure === measure).length;
  return earlier > 0 ? `${measure}-${earlier + 1}` : measure;
}

export function measureTitle(measure: Measure): string {
  return `${capital(measureName(measure))} (${unitOf(measure)})`;
}

export function intervalUnits(
  { pairedBy, clusterBy, groups }: CellsEntry,
  isBootstrap: boolean,
): string {
  const units = pairedBy ? `units of ${pairedBy.join(" and ")}` : "revisions";
  if (clusterBy) return `${units}, clustered by ${clusterBy.join(" and ")}`;
  const means = groups.flatMap(({ result }) => result.means);
  const isClustered = means.some(
    (mean) => mean.clusters !== undefined && mean.clusters < mean.units,
  );
  return isClustered && !isBootstrap ? `${units}, clustered by parent and target` : units;
}
