// A report's tables as the plan's `style` and `tables` want them. Every renderer gets them from here.
import type { CoreResults } from "../../engine/core-results.js";
import { InputError } from "../../model/problems.js";
import type { TableSettings } from "../../model/table-settings.js";
import { quote, suggest } from "../../model/text.js";
import { textOf, type Block, type Table } from "../document.js";
import type { Section } from "../sections/analysis-sections.js";
import { departureOf } from "../sections/status-marks.js";
import { markTitle, simulatedMark } from "../simulated-mark.js";
import { lastingNamesOf } from "./macro-keys.js";
import { arranged, arrangementOf } from "./table-arrangement.js";
import { inOrder, namesInTable, ordered, relabel, relabelled } from "./table-labels.js";

/** A table that a plan sets, with the report's table that it is made from. */
interface SetTable {
  settings: TableSettings;
  source: Table;
}

/** Each table in its place, followed by those that the plan makes from it. It throws if a setting doesn't fit. */
export function withStyledTables(
  blocks: readonly Block[],
  results: CoreResults,
  sections: readonly Section[],
): Block[] {
  const tables = blocks.filter((block) => block.type === "table");
  const set = (results.tables ?? []).map((settings) => ({
    settings,
    source: sourceOf(settings, tables, sections),
  }));
  return blocks.flatMap((block): Block[] => {
    if (block.type !== "table") return [block];
    const made = set.filter(({ source }) => source === block).map(({ settings }) => settings);
    const inPlace = made.find(({ from }) => from === undefined);
    const further = made.filter((settings) => settings !== inPlace);
    return [inPlace, ...further].map((settings) => styled(block, settings, results, sections));
  });
}

export function placeOfTable({ id }: TableSettings): string {
  return `tables (${id})`;
}

export function sourceOf(
  settings: TableSettings,
  tables: readonly Table[],
  sections: readonly Section[],
  place = placeOfTable(settings),
): Table {
  const { id, from } = settings;
  const ids = tables.map((table) => table.id);
  if (from === undefined) {
    if (ids.includes(id)) return tables[ids.indexOf(id)]!;
    const cure = `${suggest(id, ids)} For a table of your own, name its source under from.`;
    throw new InputError(place, `the report has no table ${quote(id)}.`, cure);
  }
  const listings = sections.flatMap((section) => section.listings);
  if ([...tables, ...listings].some((table) => table.id === id)) {
    const problem = `the report already has a table ${quote(id)}.`;
    throw new InputError(`${place}, id`, problem, "Choose another id, or remove from.");
  }
  const lasting = lastingNamesOf(sections);
  const source = tables.find((table) => table.id === from || lasting.get(table.id) === from);
  if (source) return source;
  const names = ids.map((known) => lasting.get(known) ?? known);
  const cure = suggest(from, [...new Set([...lasting.values(), ...names, ...ids])]);
  throw new InputError(`${place}, from`, `the report has no table ${quote(from)}.`, cure);
}

/** The names in a table's own labels and order that it doesn't have. */
export function strangeNames({ settings, source }: SetTable): string[] {
  const known = namesInTable(source);
  const given = [...Object.keys(settings.labels ?? {}), ...(settings.order ?? [])];
  return [...new Set(given)].filter((name) => !known.has(name));
}

function styled(
  source: Table,
  settings: TableSettings | undefined,
  results: CoreResults,
  sections: readonly Section[],
): Table {
  const { style = {} } = results;
  const labels = new Map(Object.entries({ ...style.labels, ...settings?.labels }));
  const order = [...(settings?.order ?? []), ...(style.order ?? [])];
  const base = { ...source, source, layout: { fontSize: style.fontSize } };
  const named = relabelled(ordered(base, order), labels);
  if (!settings) return named;

  const place = placeOfTable(settings);
  checkNames({ settings, source }, place);
  const arrangement = arrangementOf(source, settings, place);
  checkLabelsDiffer(source, named, place);
  const { across } = arrangement;
  const levels = across === undefined ? [] : source.rows.map((row) => textOf(row[across]));
  const shownLevels = inOrder([...new Set(levels)], order).map((level) => relabel(level, labels));
  const table = arranged(named, arrangement, shownLevels);

  // A caption, or a choice of columns, may take away what said so.
  const departure = departureIn(source, results, sections);
  const standing = departure === undefined ? [] : [`Status: ${departure}.`];
  const mark = simulatedMark(results);
  const { width, long, bare } = settings;
  return {
    ...table,
    id: settings.id,
    title: titleOf(source, settings, results),
    notes: [...standing, ...(settings.notes ?? table.notes)],
    layout: {
      ...table.layout,
      width,
      long,
      bare,
      marks: mark ? [`${mark}.`, ...standing] : standing,
    },
  };
}

function checkNames(table: SetTable, place: string): void {
  const [name] = strangeNames(table);
  if (name === undefined) return;
  const key = table.settings.order?.includes(name) ? "order" : "labels";
  const cure = suggest(name, [...namesInTable(table.source)]);
  throw new InputError(`${place}, ${key}`, `nothing in the table is called ${quote(name)}.`, cure);
}

/** Rows are put across the top by their labels, so two that became alike would lose one's numbers. */
function checkLabelsDiffer(source: Table, named: Table, place: string): void {
  const countOf = ({ rows, labelColumns }: Table): number =>
    new Set(rows.map((row) => JSON.stringify(row.slice(0, labelColumns).map(textOf)))).size;
  if (countOf(named) === countOf(source)) return;
  const problem = "two rows would have the same labels.";
  throw new InputError(`${place}, labels`, problem, "Give each level a label of its own.");
}

/** A further table doesn't take its source's number. */
function titleOf(source: Table, { caption, from }: TableSettings, results: CoreResults): string {
  const [number = ""] = /^Table \d+\. /.exec(source.title) ?? [];
  const title =
    caption === undefined
      ? source.title.slice(number.length)
      : markTitle(caption.replace(/\.$/, ""), results);
  return from === undefined ? number + title : title;
}

function departureIn(
  { id }: Table,
  results: CoreResults,
  sections: readonly Section[],
): string | undefined {
  const section = sections.find(({ tables }) => tables.some((table) => table.id === id));
  return section && departureOf(section.entry ? [section.entry] : results.hypotheses!, results);
}
