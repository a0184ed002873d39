/** How a plan wants a figure drawn. It changes no number. */
export interface FigureSettings {
  /** Names the figure's files. */
  id: string;
  /** Printed on the figure, and at the start of its caption. */
  title?: string;
  /** Replaces what the caption says of the panels. It still says what is simulated or not pre-specified. */
  caption?: string;
  /** Each is an analysis's id, a slash and the panel's name. If absent, the figure has its usual panels. */
  panels?: string[];
  /** One or two of a journal's columns, or a number of millimetres. */
  width?: "single" | "double" | number;
  /** The height of each plot, in millimetres. */
  height?: number;
  columns?: number;
  /** The size of its smallest text, in points. */
  fontSize?: number;
  /** The factor whose levels get the colours. */
  colour?: string;
  /** The factor whose levels each get a plot, on one scale. */
  facet?: string;
  /** Replaces a run's name, a level, a heading or an axis title. */
  labels?: Record<string, string>;
  /** Rows and series with these names come first, in this order. */
  order?: string[];
  /** The colour of each series. `default` is for marks that belong to none. */
  colours?: Record<string, string>;
  /** The child that Figure 1 draws, and its run if several have that child. */
  revision?: string;
  run?: string;
}

export const FIGURE_ID = /^[a-z0-9][a-z0-9-]{0,59}$/;
export const COLOUR = /^#[0-9a-fA-F]{6}$/;
export const FIGURE_FORMATS = ["svg", "pdf", "png"] as const;
export type FigureFormat = (typeof FIGURE_FORMATS)[number];
