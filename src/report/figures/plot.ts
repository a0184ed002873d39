// What a figure shows, apart from how it is drawn. Nothing here needs Vega.
import type { FigureSettings } from "../../model/figure-settings.js";
import type { GridRow } from "../grid-cells.js";

export type Range = readonly [low: number, high: number];

interface Headed {
  /** For one of a panel's several plots. */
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
  /** Shaded behind it, and a tick on that. */
  band?: Range;
  centre?: number;
  /** At the right edge. */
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
  /** With its unit. */
  title: string;
  domain?: Range;
  log?: boolean;
  /** Rows are drawn against a line at 0, unless the axis is to fit their values. */
  fitted?: boolean;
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
  /** Shaded between these, one for each point. */
  band?: Range[];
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
  rule?: { y: number; name?: string };
  /** In points, where the usual would be too little. */
  height?: number;
  /** Names as long as these get room at the left, so that stacked plots line up. */
  alignWith?: string[];
}

export interface GridPlot extends Headed {
  kind: "grid";
  rows: GridRow[];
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
  plots: Plot[];
}

export interface Figure {
  type: "figure";
  /** Names its files, so it never comes from the data. */
  id: string;
  title: string;
  caption: string;
  panels: Panel[];
  /** Printed on its face, for simulated data. */
  mark?: string;
  settings: Omit<FigureSettings, "id">;
}

/** Every name in a plot that a plan may relabel, order or colour. */
export function namesIn(plot: Plot): string[] {
  const own =
    plot.kind === "rows"
      ? [
          plot.axis.title,
          plot.bandName,
          plot.centreName,
          ...plot.marks.flatMap((mark) => [...mark.label, mark.series, mark.variant]),
        ]
      : plot.kind === "lines"
        ? [
            plot.bandName,
            ...[plot.x, plot.y].flatMap((axis) => [axis.title, ...(axis.categories ?? [])]),
            ...plot.lines.map((line) => line.series),
          ]
        : plot.kind === "grid"
          ? plot.rows.map((row) => row.label)
          : [];
  return [...new Set([plot.heading, ...own])].filter((name) => name !== undefined);
}
