// What a plan's style and tables can refer to, which only the results can tell.
import { InputError } from "../../model/problems.js";
import type { ReportStyle } from "../../model/report-style.js";
import { quote, suggest } from "../../model/text.js";
import type { Table } from "../document.js";
import { namesInPanel } from "../figures/plot.js";
import type { Presentation } from "../presentation.js";
import { reportDocument } from "../report-document.js";
import { sectionsOf, type Section } from "../sections/analysis-sections.js";
import { tablesIn } from "./styled-document.js";
import { withStyledTables } from "./styled-tables.js";
import { namesInTable } from "./table-labels.js";

/** A report as it is before any style. */
export interface PlainReport {
  sections: Section[];
  tables: Table[];
  /** Every name in a table or a figure, and every run and level of the data. */
  names: Set<string>;
}

export function plainReportOf(presentation: Presentation): PlainReport {
  const results = { ...presentation.results, style: undefined, figures: undefined };
  const plain = { ...presentation, results };
  const sections = sectionsOf(plain);
  const document = reportDocument(plain, sections);
  const tables = tablesIn(document);
  const panels = [
    ...sections.flatMap((section) => section.panels),
    ...document.blocks.flatMap((block) => (block.type === "figure" ? block.panels : [])),
  ];
  const factors = (results.design ?? []).flatMap((layout) => layout.factors);
  const names = new Set([
    ...results.runs.map(({ run }) => run),
    ...factors.flatMap(({ levels }) => levels.map(({ level }) => level)),
    ...panels.flatMap(namesInPanel),
    ...tables.flatMap((table) => [...namesInTable(table)]),
  ]);
  return { sections, tables, names };
}

/** Each name that a style gives, with the key that gives it. */
export function namesInStyle(style: ReportStyle): [key: string, name: string][] {
  const { labels = {}, order = [], colours = {} } = style;
  const coloured = Object.keys(colours).filter((name) => name !== "default");
  return Object.entries({ labels: Object.keys(labels), order, colours: coloured }).flatMap(
    ([key, names]) => names.map((name): [string, string] => [key, name]),
  );
}

/** Throws if the style names what the report doesn't have, or if a table's settings don't fit. */
export function checkStyleAndTables(presentation: Presentation): void {
  const { results } = presentation;
  const given = namesInStyle(results.style ?? {});
  if (given.length === 0 && !results.tables) return;
  const { sections, tables, names } = plainReportOf(presentation);
  for (const [key, name] of given) {
    if (names.has(name)) continue;
    const problem = `nothing in the report is called ${quote(name)}.`;
    throw new InputError(`style, ${key}`, problem, suggest(name, [...names]));
  }
  withStyledTables(tables, results, sections);
}
