/** How a plan wants all its figures and tables to look. It changes no number. */
export interface ReportStyle {
  /** Tables and figures are numbered in order of appearance, unless this asks for the numbers of He (2026). */
  numbering?: "appearance" | "paper";
  /** Replaces a run's name, a level, a heading or an axis title. A figure's or a table's own labels come first. */
  labels?: Record<string, string>;
  /** Rows, columns and series with these names come first, in this order. */
  order?: string[];
  /** The colour of each series. `default` is for marks that belong to none. */
  colours?: Record<string, string>;
  /** The size of the text in figures and LaTeX tables, in points. */
  fontSize?: number;
}

/** No text is set smaller than this many points. */
export const SMALLEST_FONT_SIZE = 7;
export const LARGEST_FONT_SIZE = 14;
