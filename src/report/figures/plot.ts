// What a figure shows, apart from how it is drawn. Nothing here needs Vega.
import { firstOccurrences, groupBy } from "../../model/collections.js";
import type { FigureSettings } from "../../model/figure-settings.js";
import type { GridRow } from "../grid-cells.js";

/** The factor whose levels are the runs. */
export const RUN = "run";

/** A line is thinned to this many points, which is more than print can tell apart. */
export const MOST_POINTS = 600;

export type Range = readonly [low: number, high: number];

interface Headed {
  /** Tells a panel's several plots apart. */
  heading?: string;
  /** The factor that the heading is a level of. */
  factor?: string;
  /** It needs the figure's whole width. */
  wide?: boolean;
}

/** Something drawn in a row. Marks with the same label share one. */
export interface Mark {
  label: string[];
  /** The factor of each part of the label. Parts beyond these only remark on the row. */
  factors?: string[];
  /** It sums up the other rows, and is set apart beneath them. */
  pooled?: boolean;
  /** Its own label and its place, where it is one of too many rows to name. */
  crowd?: { label: string[]; rank: number; size: number };
  /** Gives it a colour and a shape. */
  series?: string;
  /** Of two variants, the first is filled and the second open. */
  variant?: string;
  estimate?: number;
  interval?: Range;
  /** The values behind the estimate. */
  each?: readonly number[];
  /** A range that is shaded behind the estimate. */
  band?: Range;
  /** A value that is marked on the band with a tick. */
  centre?: number;
  /** Printed at the right edge of the plot. */
  note?: string;
}

/** Rows against one axis. */
export interface RowsPlot extends Headed {
  kind: "rows";
  axis: Axis;
  marks: Mark[];
  /** The factors of the series and of the variants, which head their keys in the legend. */
  seriesFactor?: string;
  variantFactor?: string;
  /** What the legend calls one of `each`, an estimate, a band and its tick. */
  eachName?: string;
  estimateName?: string;
  bandName?: string;
  centreName?: string;
  /** Heads the column of notes. */
  noteName?: string;
}

export interface Axis {
  /** It includes the unit. */
  title: string;
  domain?: Range;
  log?: boolean;
  /** Rows are drawn against a line at 0, unless the axis is to fit their values. */
  fitted?: boolean;
  /** Its ticks are whole numbers. */
  whole?: boolean;
  /** Names for the positions 0, 1, 2 and so on. An empty list hides the axis. */
  categories?: string[];
}

export interface Line {
  series?: string;
  points: (readonly [x: number, y: number])[];
  /** Each value holds until the next. */
  step?: boolean;
  faint?: boolean;
  /** A range to shade for each point. */
  band?: Range[];
  /** Which points get a dot. With "only", all do, and no line joins them. */
  dots?: "all" | "last" | "only";
  /** What its dots say when pointed at. */
  tip?: string;
}

export interface LinesPlot extends Headed {
  kind: "lines";
  x: Axis;
  y: Axis;
  lines: Line[];
  /** Fixes each series' colour, whichever of them occur. */
  series?: string[];
  /** The factor of the series, which heads their keys in the legend. */
  seriesFactor?: string;
  bandName?: string;
  /** A dashed horizontal line, such as a threshold. */
  rule?: { y: number; name?: string };
  /** An upright range at one place. */
  whisker?: { x: number; range: Range; name: string };
  /** In points, for a plot that needs more than the usual height. */
  height?: number;
  /** Names as long as these get room at the left, so that stacked plots line up. */
  alignWith?: string[];
}

export interface GridPlot extends Headed {
  kind: "grid";
  rows: GridRow[];
  /** What the editor was given, as the rest of a sentence about it. */
  editor: string;
  notes: string[];
}

export type Plot = RowsPlot | LinesPlot | GridPlot;

/** A sentence of a caption, around a list of names that a plan may relabel. */
export interface PanelNote {
  before: string;
  names: string[];
  after: string;
}

/** A lettered part of a figure. */
export interface Panel {
  /** What a plan calls it, after its analysis's id. */
  name: string;
  /** The figure that it belongs to, unless a plan takes it elsewhere. */
  figure: string;
  title: string;
  /** Gives the sample size and the kind of interval. */
  caption: string;
  /** What release 0.1.0 called its titles and keys, by their present names. A plan may use either. */
  formerNames?: Record<string, string>;
  /** The lists of names in the caption, which a plan may relabel. Each follows its `lead`, and is joined by "and". */
  captionNames?: { lead: string; names: readonly string[] }[];
  /** These follow the caption. */
  notes?: PanelNote[];
  /** It shows whole runs, even where its analysis asks within groups. */
  poolsGroups?: boolean;
  /** Under a lock, what in it is not pre-specified, such as "amended" or "H2 exploratory". */
  departure?: string;
  plots: Plot[];
}

/** How the levels look throughout a report. */
export interface Levels {
  order: string[];
  /** Which colour, shape and dash each series has. */
  styleIndexes: Map<string, number>;
  /** The variants that are drawn as outlines. */
  open: Set<string>;
}

export interface Figure {
  type: "figure";
  /** Names its files, so it never comes from the data. */
  id: string;
  title: string;
  caption: string;
  panels: Panel[];
  /** Printed on the figure itself, to say that its data is simulated. */
  mark?: string;
  /** Printed there too, to say which panels are not pre-specified. */
  statusMark?: string;
  /** Its own settings, over those of the plan's style. */
  settings: Omit<FigureSettings, "id">;
  levels: Levels;
}

/** A run is the same level whether or not its name carries these remarks. */
export function levelOf(name: string): string {
  return name.replace(/( \((simulated|descriptive)\))+$/, "");
}

/** A name's label. One that is made of levels, or has a remark, is relabelled a level at a time. */
export function labelFor(name: string, labels: ReadonlyMap<string, string>): string {
  const labelOfPart = (part: string): string => {
    const level = levelOf(part);
    return labels.get(part) ?? (labels.get(level) ?? level) + part.slice(level.length);
  };
  return labels.get(name) ?? name.split(", ").map(labelOfPart).join(", ");
}

export function seriesIn(plot: Plot): string[] {
  if (plot.kind === "rows") return firstOccurrences(plot.marks.map((mark) => mark.series));
  if (plot.kind === "lines")
    return plot.series ?? firstOccurrences(plot.lines.map((line) => line.series));
  return [];
}

/** The levels of each factor in a plot, in the order in which they come. */
export function factorsIn(plot: Plot): Map<string, string[]> {
  const pairs = [[plot.factor, plot.heading], ...factorsInBody(plot)];
  const named = pairs.filter(([factor, level]) => factor && level !== undefined);
  const byFactor = groupBy(named, ([factor]) => factor!);
  return new Map(
    [...byFactor].map(([factor, alike]) => [
      factor,
      firstOccurrences(alike.map(([, level]) => level)),
    ]),
  );
}

function factorsInBody(plot: Plot): (string | undefined)[][] {
  if (plot.kind === "lines") return seriesIn(plot).map((series) => [plot.seriesFactor, series]);
  if (plot.kind !== "rows") return [];
  return plot.marks.flatMap(({ label, factors = [], series, variant }) => [
    ...factors.map((factor, part) => [factor, label[part]]),
    [plot.seriesFactor, series],
    [plot.variantFactor, variant],
  ]);
}

/** Every name in a panel that a plan may relabel, order or colour. */
export function namesInPanel({ title, notes = [], formerNames = {}, plots }: Panel): string[] {
  const names = firstOccurrences([
    title,
    ...plots.flatMap((plot) => [plot.heading, ...namesInBody(plot)]),
    ...notes.flatMap((note) => note.names),
    ...Object.values(formerNames),
  ]);
  return firstOccurrences([...names, ...names.map(levelOf)]);
}

function namesInBody(plot: Plot): (string | undefined)[] {
  switch (plot.kind) {
    case "rows": {
      const markNames = plot.marks.flatMap((mark) => [...mark.label, mark.series, mark.variant]);
      const { seriesFactor, variantFactor, eachName, estimateName, bandName, centreName } = plot;
      const keyNames = [seriesFactor, variantFactor, eachName, estimateName, bandName, centreName];
      return [plot.axis.title, ...markNames, ...keyNames, plot.noteName];
    }
    case "lines": {
      const seriesNames = plot.lines.map((line) => line.series);
      const keyNames = [plot.seriesFactor, plot.bandName, plot.rule?.name, plot.whisker?.name];
      return [...namesOnAxis(plot.x), ...namesOnAxis(plot.y), ...seriesNames, ...keyNames];
    }
    case "grid":
      return plot.rows.map((row) => row.label);
  }
}

function namesOnAxis({ title, categories = [] }: Axis): string[] {
  return [title, ...categories];
}
