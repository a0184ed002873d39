import readWorkbook from "read-excel-file/node";
import { InputError } from "../../model/problems.js";
import { baseName, reasonOf, type Source } from "../source.js";
import { readBytes } from "../whole-file.js";
import { openZip } from "../zip.js";
import { cellText, readingOf, type Form, type TableFile } from "./cell-grid.js";
import type { Row } from "./column.js";
import { refuseLostValues } from "./lost-values.js";

interface Sheet extends TableFile {
  columns: number;
}

/** The sheets of an .xlsx file that hold anything, by name. */
export async function sheetsOf(source: Source, path: string): Promise<Map<string, Sheet>> {
  const file = source.label(path);
  const bytes = await readBytes(source, path);
  await checkUnpackedSize(bytes, file);
  const contents = await readWorkbook(bytes).catch((error: unknown) => {
    const problem = `it is cut off or is no .xlsx workbook (${reasonOf(error)}).`;
    throw new InputError(file, problem, "Save it again as .xlsx, or its sheets as CSV.");
  });

  const sheets = new Map<string, Sheet>();
  for (const [position, { sheet: name, data }] of contents.entries()) {
    if (data.length === 0) continue;
    const label = `${file}, sheet "${name}"`;
    sheets.set(name, {
      label,
      columns: data[0]!.length,
      async open(_warn, use) {
        await refuseLostValues(bytes, position, label);
        return use([readingOf(rowsOf(data, label))]);
      },
    });
  }
  return sheets;
}

/** A workbook that is one table, such as outcomes.xlsx. */
export const workbook: Form = (source, path) => ({
  label: source.label(path),
  async open(warn, use) {
    const sheets = await sheetsOf(source, path);
    const sheet = sheetWithTable(sheets, baseName(path));
    if (!sheet) {
      throw new InputError(
        source.label(path),
        `it has ${sheets.size} sheets with data, and is named as one table.`,
        "Keep one sheet, or give the workbook another name and name its sheets after the tables.",
      );
    }
    if (sheets.size > 1) {
      warn(
        "unused-file",
        "No other sheet of the workbook was read. Move any other rows of the table into this " +
          "one.",
        sheet.label,
      );
    }
    return sheet.open(warn, use);
  },
});

/** The library unpacks everything at once, so the sizes that the zip lists are checked first. */
async function checkUnpackedSize(bytes: Buffer, file: string): Promise<void> {
  if (bytes.toString("latin1", 0, 2) !== "PK") return;
  const zip = await openZip(file, bytes, "wholeFile");
  zip.close();
}

function rowsOf(data: unknown[][], label: string): Row[] {
  return data.map((values, index) => {
    const number = index + 1;
    return { cells: values.map((value) => cellText(value, label, number)), number };
  });
}

/** Picks the only sheet, the one named after the file, or the only one that could be a table. */
function sheetWithTable(sheets: Map<string, Sheet>, fileName: string): Sheet | undefined {
  const stem = fileName.replace(/\.\w+$/, "").toLowerCase();
  const entries = [...sheets];
  const namedAfterFile = entries.filter(([name]) => name.trim().toLowerCase() === stem);
  // A sheet of one column is notes, not a table.
  const withColumns = entries.filter(([, sheet]) => sheet.columns > 1);
  for (const candidates of [entries, namedAfterFile, withColumns]) {
    if (candidates.length !== 1) continue;
    const [, sheet] = candidates[0]!;
    return sheet;
  }
  return undefined;
}
