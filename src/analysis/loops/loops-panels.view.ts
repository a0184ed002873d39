import type { CoreResults } from "../../engine/core-results.js";
import type { Panel } from "../../report/figures/plot.js";
import { placeOfSlice, sizes } from "../../report/panel-parts.js";
import { differenceUnitOf, gradedCaption } from "../shared/measure-name.view.js";
import { roughCaption } from "../shared/rough-interval.view.js";
import type { LoopsEntry } from "./compute.js";
import { gainMeasureOf, gainName } from "./loops-answer.view.js";

export function gainsPanel(entry: LoopsEntry, { options }: CoreResults): Panel {
  const rows = entry.groups.flatMap((slice) =>
    slice.result.methods.map((gain) => ({ slice, gain })),
  );
  const unit = differenceUnitOf(gainMeasureOf(entry));
  const method = options.bootstrap === "none" ? "t interval, lengthened for skew" : "t interval";
  const trajectories = sizes(rows.map(({ gain }) => gain.gains.length));
  const marks = rows.map(({ slice, gain }) => ({
    ...placeOfSlice(slice),
    series: gain.method,
    each: gain.gains,
    estimate: gain.meanPoints ?? gain.meanScore,
    interval: gain.interval,
  }));
  return {
    name: "gains",
    figure: "figure-8",
    title: "Final gain of each loop",
    caption:
      `Each dot is what one run of a loop gained over its starting parent (${trajectories}). ` +
      `Beneath them is their mean with its 95% ${method}.` +
      roughCaption(rows.map(({ gain }) => gain)) +
      gradedCaption(entry.groups.map(({ result }) => result)),
    plots: [
      {
        kind: "rows",
        axis: { title: `${gainName(entry)} (${unit})` },
        marks,
        seriesFactor: entry.factor,
        eachName: "One run",
        estimateName: "Mean and 95% interval",
      },
    ],
  };
}
