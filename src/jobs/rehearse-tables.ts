// Checks a plan's style and tables against simulated results, and goes on past the first fault.
import { presentationOf } from "../analysis/presentation.view.js";
import { InputError } from "../model/problems.js";
import type { ReportStyle } from "../model/report-style.js";
import type { TableSettings } from "../model/table-settings.js";
import { nearest, quote, suggest } from "../model/text.js";
import type { GivenPlan } from "../plan/plan.js";
import { lookAlike } from "../plan/rehearsal/lookalikes.js";
import { lastingNamesOf } from "../report/paper/macro-keys.js";
import { namesInStyle, plainReportOf, type PlainReport } from "../report/paper/report-names.js";
import {
  placeOfTable,
  sourceOf,
  strangeNames,
  withStyledTables,
} from "../report/paper/styled-tables.js";
import { namesInTable } from "../report/paper/table-labels.js";
import { isMadeUp, withoutNames, type Stage } from "./rehearse-figures.js";

type Looks = Pick<GivenPlan, "style" | "tables">;

/** The style and the tables' settings, without whatever the simulated results can't be shown with. */
export function rehearseTables({ style, tables }: Looks, stage: Stage): Looks {
  if (!style && !tables) return {};
  const report = plainReportOf(presentationOf(stage.results));
  return {
    style: style && rehearseStyle(style, report, stage),
    tables: tables?.flatMap((settings) => rehearseTable(settings, report, stage) ?? []),
  };
}

function rehearseStyle(style: ReportStyle, { names }: PlainReport, stage: Stage): ReportStyle {
  const given = new Set(namesInStyle(style).map(([, name]) => name));
  const unknown = [...given].filter((name) => !names.has(name));
  noteNames(unknown, [...names], stage.placeOf(style, "style"), stage);
  return {
    ...style,
    labels: withoutNames(style.labels, unknown),
    order: style.order?.filter((name) => !unknown.includes(name)),
    colours: withoutNames(style.colours, unknown),
  };
}

function rehearseTable(
  settings: TableSettings,
  report: PlainReport,
  stage: Stage,
): TableSettings | undefined {
  const { tables, sections } = report;
  const { notes, results } = stage;
  const place = stage.placeOf(settings, settings.id);
  const name = settings.from ?? settings.id;
  const known = [...tables.map(({ id }) => id), ...lastingNamesOf(sections).values()];
  if (!known.includes(name) && !nearest(name, known)) {
    notes.doubts.push(
      `${place}: the simulated results have no table ${quote(name)}, though yours may. ${suggest(name, known)}`,
    );
    return undefined;
  }
  try {
    const source = sourceOf(settings, tables, sections);
    const unknown = strangeNames({ settings, source });
    noteNames(unknown, [...namesInTable(source)], place, stage);
    const usable = {
      ...settings,
      labels: withoutNames(settings.labels, unknown),
      order: settings.order?.filter((other) => !unknown.includes(other)),
    };
    withStyledTables(tables, { ...results, tables: [usable] }, sections);
    notes.rehearsed.push(settings.id);
    return usable;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    notes.mistakes.push(error.message.replace(placeOfTable(settings), () => place));
    return undefined;
  }
}

function noteNames(
  unknown: readonly string[],
  known: readonly string[],
  place: string,
  { notes, vocabulary, absent }: Stage,
): void {
  for (const name of unknown) {
    const meant = [...known, ...vocabulary].find((other) => lookAlike(name, other));
    if (meant !== undefined && !vocabulary.includes(name)) {
      notes.mistakes.push(
        `${place}: nothing is called ${quote(name)}. Did you mean ${quote(meant)}?`,
      );
    } else if (absent.length === 0 && !known.some(isMadeUp)) {
      notes.doubts.push(
        `${place}: nothing is called ${quote(name)}, unless your data has that level. ${suggest(name, known)}`,
      );
    } else {
      notes.unchecked.push(`${place}: ${quote(name)}, which only your data can supply.`);
    }
  }
}
