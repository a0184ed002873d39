/** How a plan wants a table laid out. It changes no number, and no CSV file of the report. */
export interface TableSettings {
  /** Names the table's files. */
  id: string;
  /** Makes this a further table, from the table with this name, which then stays as it is. */
  from?: string;
  /** Replaces the title. */
  caption?: string;
  /** Replace the table's notes. An empty list drops them. Marks of status and of simulated data stay. */
  notes?: string[];
  /** The columns to show, in this order. If none of them holds labels, all that do are kept. */
  columns?: string[];
  /** Whether an interval has a column of its own, or shares its estimate's cell. */
  intervals?: "apart" | "joined";
  /** A column of labels whose levels go across the top. */
  across?: string;
  labels?: Record<string, string>;
  order?: string[];
  /** In LaTeX: one or two of a journal's columns, or a number of millimetres. */
  width?: "single" | "double" | number;
  /** In LaTeX: a `longtable` in the text, where the document has one column. */
  long?: boolean;
  /** In LaTeX: only the `tabular`, without a float, a caption or notes. */
  bare?: boolean;
}
