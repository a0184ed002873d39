import { extentOf } from "../../model/collections.js";
import type { Axis, LinesPlot, Plot, RowsPlot } from "./plot.js";

/** Gives plots that are to be compared the same axes. */
export function onOneScale(plots: readonly Plot[]): Plot[] {
  const rowValues = plots.filter((plot) => plot.kind === "rows").flatMap(valuesInRows);
  const linePlots = plots.filter((plot) => plot.kind === "lines");
  const xValues = linePlots.flatMap(xValuesOf);
  const yValues = linePlots.flatMap(yValuesOf);
  return plots.map((plot) => {
    if (plot.kind === "rows") return { ...plot, axis: spanning(plot.axis, rowValues) };
    if (plot.kind !== "lines") return plot;
    return { ...plot, x: spanning(plot.x, xValues), y: spanning(plot.y, yValues) };
  });
}

function spanning(axis: Axis, values: readonly number[]): Axis {
  const [low, high] = extentOf(values);
  return low < high ? { ...axis, domain: axis.domain ?? [low, high] } : axis;
}

/** Every value that the axis must have room for. */
export function valuesInRows({ axis, marks }: RowsPlot): number[] {
  const values = marks.flatMap(({ estimate, interval, each, band, centre }) =>
    [estimate ?? [], interval ?? [], each ?? [], band ?? [], centre ?? []].flat(),
  );
  return axis.fitted ? values : [...values, 0];
}

export function xValuesOf({ lines }: LinesPlot): number[] {
  return lines.flatMap(({ points }) => points.map(([x]) => x));
}

export function yValuesOf({ lines, rule, whisker }: LinesPlot): number[] {
  const values = lines.flatMap(({ points, band = [] }) =>
    points.map(([, y]) => y).concat(band.flat()),
  );
  return values.concat(rule?.y ?? [], whisker?.range ?? []);
}
