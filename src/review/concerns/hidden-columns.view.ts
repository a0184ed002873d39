// A table's settings are outside the plan's hash, yet they can leave out the column that tells against a result.
import { presentationOf } from "../../analysis/presentation.view.js";
import type { Results } from "../../analysis/results.js";
import { InputError } from "../../model/problems.js";
import type { TableSettings } from "../../model/table-settings.js";
import { quote } from "../../model/text.js";
import { plainReportOf, type PlainReport } from "../../report/paper/report-names.js";
import { placeOfTable, sourceOf } from "../../report/paper/styled-tables.js";
import { arrangementOf, hiddenColumns } from "../../report/paper/table-arrangement.js";
import type { Concern } from "../audit-check.js";

export function hiddenColumnConcerns(
  tables: readonly TableSettings[],
  results: Results,
): Concern[] {
  const trimmed = tables.filter(({ columns, notes, bare }) => columns ?? notes ?? bare);
  if (trimmed.length === 0) return [];
  const report = plainReportOf(presentationOf(results));
  const details = [...new Set(trimmed.flatMap((settings) => omissionsOf(settings, report)))];
  const message =
    "Some tables leave out columns or notes, which the lock doesn't cover. Their CSV files have every column.";
  return details.length > 0 ? [{ code: "columns-hidden", message, details }] : [];
}

/** The headers of the report's tables, which a label could also take. */
export function headersIn(results: Results): string[] {
  return plainReportOf(presentationOf(results)).tables.flatMap(({ headers }) => headers);
}

function omissionsOf(settings: TableSettings, { tables, sections }: PlainReport): string[] {
  const { id, notes, bare } = settings;
  try {
    const source = sourceOf(settings, tables, sections);
    const hidden = hiddenColumns(source, arrangementOf(source, settings, placeOfTable(settings)));
    return [
      ...(hidden.length > 0 ? [`${id} leaves out ${hidden.map(quote).join(", ")}.`] : []),
      ...(notes ? replacedNotes(id, notes, source.notes) : []),
      ...(bare && source.notes.length > 0 ? [`${id} is set in LaTeX without its notes.`] : []),
    ];
  } catch (error) {
    // Stored settings may be for a table that the rerun doesn't have.
    if (!(error instanceof InputError)) throw error;
    return [`${id} has settings that don't fit the rerun. ${error.message}`];
  }
}

/** The notes that are lost are given in full, since they may hold a caution. */
function replacedNotes(
  id: string,
  given: readonly string[],
  original: readonly string[],
): string[] {
  const lost = original.filter((note) => !given.includes(note));
  const added = given.filter((note) => !original.includes(note));
  return [
    ...lost.map((note) => `${id} leaves out the note: ${note}`),
    ...added.map((note) => `${id} has the author's note: ${note}`),
  ];
}
