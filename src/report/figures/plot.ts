// What a figure shows, apart from how it is drawn. Nothing here needs Vega.
import type { FigureSettings } from "../../model/figure-settings.js";
import type { GridRow } from "../grid-cells.js";

export type Range = readonly [low: number, high: number];

interface Headed {
  /** Tells a panel's several plots apart. */
  heading?: string;
  /** It needs the figure's whole width. */
  wide?: boolean;
}

/** Something drawn in a row. Marks with the same label share one. */
export interface Mark {
  label: string[];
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
  /** What the legend calls the bands and their ticks. */
  bandName?: string;
  centreName?: string;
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
  bandName?: string;
  /** A dashed horizontal line, such as a threshold. */
  rule?: { y: number; name?: string };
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

export interface AbsentPlot extends Headed {
  kind: "absent";
  reason: string;
}

export type Plot = RowsPlot | LinesPlot | GridPlot | AbsentPlot;

/** A lettered part of a figure. */
export interface Panel {
  /** What a plan calls it, after its analysis's id. */
  name: string;
  /** The figure that it belongs to, unless a plan takes it elsewhere. */
  figure: string;
  title: string;
  /** Gives the sample size and the kind of interval. */
  caption: string;
  /** It shows whole runs, even where its analysis asks within groups. */
  poolsGroups?: boolean;
  /** Under a lock, what in it is not pre-specified, such as "amended" or "H2 exploratory". */
  departure?: string;
  plots: Plot[];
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
  settings: Omit<FigureSettings, "id">;
}

/** Every name in a plot that a plan may relabel, order or colour. */
export function namesIn(plot: Plot): string[] {
  const names = new Set([plot.heading, ...namesInBody(plot)]);
  return [...names].filter((name) => name !== undefined);
}

function namesInBody(plot: Plot): (string | undefined)[] {
  switch (plot.kind) {
    case "rows": {
      const markNames = plot.marks.flatMap((mark) => [...mark.label, mark.series, mark.variant]);
      return [plot.axis.title, plot.bandName, plot.centreName, ...markNames];
    }
    case "lines": {
      const seriesNames = plot.lines.map((line) => line.series);
      return [plot.bandName, ...namesOnAxis(plot.x), ...namesOnAxis(plot.y), ...seriesNames];
    }
    case "grid":
      return plot.rows.map((row) => row.label);
    case "absent":
      return [];
  }
}

function namesOnAxis({ title, categories = [] }: Axis): string[] {
  return [title, ...categories];
}
