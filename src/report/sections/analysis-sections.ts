// Every analysis of the results as a view, named and numbered.
import { analysisOf } from "../../analysis/kinds.js";
import { describeLevels } from "../../model/text.js";
import type { AnalysisEntry, Results } from "../../analysis/results.js";
import type { Table } from "../document.js";
import { figuresOf } from "../figures/catalogue.js";
import type { Figure, Panel } from "../figures/plot.js";
import { hypothesesView } from "../../analysis/hypotheses/view.js";
import { revisionPanel } from "./revision-list.js";
import type { View } from "../view.js";

export interface Section extends Required<Omit<View, "panels">> {
  /** Absent for the hypotheses, which are one section together. */
  entry?: AnalysisEntry;
  /** The analysis, with what the plan says of it. */
  name: string;
  panels: Panel[];
}

export function sectionsOf(results: Results): Section[] {
  const sections = results.analyses.map((entry) => {
    const { presenter } = analysisOf(entry.kind);
    const details = [
      entry.id === entry.kind ? "" : entry.id,
      describeLevels(entry.where ?? {}),
      results.provenance?.lock && entry.status,
    ].filter(Boolean);
    const qualifier = details.length > 0 ? ` (${details.join("; ")})` : "";
    // Files are numbered by position, since a plan's ids must not decide where anything is written.
    const position = results.analyses.filter(({ kind }) => kind === entry.kind).indexOf(entry);
    const own = presenter.view(entry, results);
    return {
      entry,
      name: presenter.title + qualifier,
      ...finish(own, entry.id, qualifier, position, results),
    };
  });
  if (!results.hypotheses) return sections;
  return [
    {
      name: "Hypotheses",
      ...finish(hypothesesView(results.hypotheses), "hypotheses", "", 0, results),
    },
    ...sections,
  ];
}

/** Drops what is empty, and marks the rest if the data is simulated. */
function finish(
  view: View,
  id: string,
  qualifier: string,
  position: number,
  results: Results,
): Omit<Section, "name"> {
  const numbered = (name: string): string => (position === 0 ? name : `${name}-${position + 1}`);
  const titled = ({ title }: Table): string =>
    position === 0 ? title : title.replace(/^Table \d+\. /, "");
  const tablesOf = (tables: Table[] = []): Table[] =>
    tables
      .filter(({ rows }) => rows.length > 0)
      .map((table) =>
        marked({ ...table, id: numbered(table.id), title: titled(table) + qualifier }, results),
      );
  return {
    answer: view.answer,
    scope: view.scope ?? [],
    headlines: view.headlines ?? 1,
    tables: tablesOf(view.tables),
    listings: tablesOf(view.listings),
    panels: view.panels.flatMap((panel) =>
      panel ? { ...panel, name: `${id}/${panel.name}`, figure: numbered(panel.figure) } : [],
    ),
  };
}

export function figuresIn(
  results: Results,
  sections: readonly Section[] = sectionsOf(results),
): Figure[] {
  const settings = results.figures ?? [];
  const revision = revisionPanel(results, settings.find(({ id }) => id === "figure-1") ?? {});
  return figuresOf(
    [...(revision ? [revision] : []), ...sections.flatMap(({ panels }) => panels)],
    settings,
    simulatedMark(results),
  );
}

export function simulatedMark({ runs, pooled }: Results): string | undefined {
  if (!pooled.simulated) return undefined;
  return runs.every((run) => run.simulated) ? "Simulated data" : "Partly simulated data";
}

/** A table's title says so if its data is simulated. */
export function marked(table: Table, results: Results): Table {
  const mark = simulatedMark(results);
  return mark ? { ...table, title: `${table.title}, ${mark.toLowerCase()}` } : table;
}
