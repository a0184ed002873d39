// What a kind of analysis gives a report. The report lays it out, whichever kind it comes from.
import type { CoreResults, AnyEntry } from "../engine/core-results.js";
import type { WarningCode } from "../model/problems.js";
import type { Status } from "../model/provenance.js";
import type { TaskGrid } from "../model/task-grid.js";
import type { Block, NextStep, Table, VerdictRow } from "./document.js";
import type { Panel } from "./figures/plot.js";

/** What a report shows of one analysis. */
export interface View {
  /** Absent where the analysis only describes. The terminal then shows its tables and answer. */
  opening?: Opening;
  answer: string;
  /** The data can't answer, so the analysis gets a line in the opening and no section. */
  unanswerable?: boolean;
  /** The question doesn't apply to such data, so this line on what would make it apply is all that is shown. */
  onlyLine?: string;
  /** What the presenter's `methods` must add for this data. */
  methods?: string[];
  /** What to do next, where that needs more than the answer's sentences. */
  advice?: Block[];
  /** Which data the answer is about, where that needs saying. */
  scope?: string[];
  /** A table without rows is left out. */
  tables: Table[];
  /** How many of the tables, from the first, the terminal shows with `--details`; 1 if absent. */
  headlines?: number;
  /** How many it shows without `--details`. If absent, that is 0 with an `opening`, and else `headlines`. */
  briefTables?: number;
  /** Tables that are too long for the page, and are only saved as CSV. */
  listings?: Table[];
  /** A panel is undefined where the data gives it nothing to draw. */
  panels: (Panel | undefined)[];
}

/** What an analysis adds to the first screen of a report. */
export interface Opening {
  /** What was read, where that is not runs of a loop. */
  read?: string;
  findings: Finding[];
  next?: NextStep[];
  byRun?: RunColumn[];
}

/** A row of the opening. It has its analysis's status, unless it states one. */
export interface Finding extends Omit<VerdictRow, "section"> {
  status?: Status;
}

/** A column of the table that has a line a run. */
export interface RunColumn {
  header: string;
  /** In the order of the results' runs. */
  cells: (string | undefined)[];
  /** Absent unless the report opens with the pooled result. */
  pooled?: string;
}

/** How a kind of analysis shows in a report. Only `title` and `view` are needed. */
export interface Presenter<KindEntry, Results extends CoreResults = CoreResults> {
  /** The name of the kind. */
  title: string;
  /** What it answers, in plain words. This heads its section, or else the title does. */
  question?: string;
  view(entry: KindEntry, results: Results): View;

  // These apply where the results hold an analysis of the kind.

  /** How it is computed, which ends its section. */
  methods?: string;
  /** The warnings that qualify its numbers, and so stand in its section. */
  cautions?: WarningCode[];
  /** Whether its meaning depends on how targets were drawn, which the report then states. */
  usesDraw?: boolean;
  /** What the analysis sets side by side. Any comparison brings the table of design checks. */
  compares?(entry: KindEntry): Compared | undefined;

  // These are called for every report, whether or not its plan asks for the kind.

  /** Its row of the table of quantities. */
  quantity?(results: Results): QuantityRow;
  macros?(results: Results): Macros;
  /** Further files for the report's folder, by path. No path may come from an input. */
  files?(results: Results): Record<string, string>;
  /** What it says of each revision of a run, in the order of `grid.revisions`. */
  revisionNotes?(results: Results, grid: TaskGrid): RevisionNote[];
  /** How a reader can check its result with another tool. This ends the methods. */
  crossCheck?(results: Results): Block[];
}

/** What an analysis compares. Cells are groups that must all be present. Contrasts also pair their units across cells. */
export type Compared = "groups" | "cells" | "contrasts";

export interface QuantityRow {
  measures: string;
  doesNotEstablish: string;
  /** What all the data together shows, or else the reason that it shows nothing. */
  finding: string;
  estimated: boolean;
}

/** Printed numbers, by the names of their LaTeX macros. An undefined one gets no macro. */
export type Macros = Record<string, string | undefined>;

export interface RevisionNote {
  text?: string;
  /** "eligible", or the reason that the revision is not. */
  status?: string;
}

/** The answer where the data gives none. */
export function unanswered(reason: string): string {
  return `The data can't answer this. ${reason}`;
}

/** The view of an analysis that has nothing to show. */
export function unansweredView(reason: string): View {
  return { answer: unanswered(reason), unanswerable: true, tables: [], panels: [] };
}

/** The analyses of one kind, in the plan's order. */
export function entriesOf<KindEntry extends AnyEntry>(
  results: CoreResults,
  kind: KindEntry["kind"],
): KindEntry[] {
  return results.analyses.filter((entry): entry is KindEntry => entry.kind === kind);
}
