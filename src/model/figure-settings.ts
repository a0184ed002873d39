/** How a plan wants a figure drawn. It changes no number. */
export interface FigureSettings {
  /** Names its files. */
  id: string;
  /** Printed on its face, and at the start of its caption. */
  title?: string;
  /** Each is an analysis's id, a slash and the panel's name. The figure's own, if absent. */
  panels?: string[];
  /** A journal's column, or millimetres. */
  width?: "single" | "double" | number;
  /** Of each plot, in millimetres. */
  height?: number;
  columns?: number;
  /** Replaces a run's name, a level, a heading or an axis title. */
  labels?: Record<string, string>;
  /** Rows and series with these names come first, in this order. */
  order?: string[];
  /** By series; `default` is for marks that belong to none. */
  colours?: Record<string, string>;
  /** The child that Figure 1 draws, and its run if several have that child. */
  revision?: string;
  run?: string;
}

export const FIGURE_ID = /^[a-z0-9][a-z0-9-]{0,59}$/;
export const COLOUR = /^#[0-9a-fA-F]{6}$/;
export const FIGURE_FORMATS = ["svg", "pdf", "png"] as const;
export type FigureFormat = (typeof FIGURE_FORMATS)[number];
