import { describeLevels, sliceLabel } from "../../model/text.js";
import { onOneScale } from "../../report/figures/one-scale.js";
import type { Line, Panel, Plot } from "../../report/figures/plot.js";
import { capital } from "../../report/number-text.js";
import { sizes } from "../../report/panel-parts.js";
import { gradedCaption, measureName, unitOf } from "../shared/measure-name.view.js";
import type { PairedEntry } from "./compute.js";

type PairedGroup = PairedEntry["groups"][number];

export function pairsPanel(entry: PairedEntry): Panel | undefined {
  const groups = entry.groups.filter(({ pairs }) => pairs.length > 0);
  if (groups.length === 0) return undefined;
  const pairCounts = sizes(groups.map(({ pairs }) => pairs.length));
  return {
    name: "pairs",
    figure: "figure-6",
    title: "Paired children",
    caption:
      `${capital(measureName(entry))} under each ${entry.factor}. A faint line joins ` +
      `the two children of a pair (${pairCounts}), and another joins the means.` +
      gradedCaption(groups.map(({ result }) => result)),
    plots: onOneScale(
      groups.map((slice) =>
        pairsPlot(entry, slice, groups.length > 1 ? sliceLabel(slice) : undefined),
      ),
    ),
  };
}

function pairsPlot(entry: PairedEntry, { pairs, result }: PairedGroup, heading?: string): Plot {
  const pairLines = pairs.map(({ values, unit }) => ({
    ...lineAcrossLevels("Pair", values),
    faint: true,
    tip: describeLevels(unit),
  }));
  return {
    kind: "lines",
    heading,
    height: 130,
    x: { title: entry.factor, categories: entry.levels },
    y: { title: `${capital(measureName(entry))} (${unitOf(entry)})` },
    lines: [...pairLines, lineAcrossLevels("Mean", result.termMeans!)],
  };
}

function lineAcrossLevels(series: string, values: readonly number[]): Line {
  return { series, dots: "all", points: values.map((value, level) => [level, value]) };
}
