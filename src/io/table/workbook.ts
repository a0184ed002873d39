import readWorkbook from "read-excel-file/node";
import { InputError } from "../../model/problems.js";
import { baseName, reasonOf, type Source } from "../source.js";
import { readBytes } from "../whole-file.js";
import { openZip } from "../zip.js";
import { readingOf, typedRow, type Form, type TableFile } from "./cell-grid.js";
import { restoreLostValues } from "./lost-values.js";
import { hiddenSheets, sheetXml } from "./sheet-xml.js";

interface Sheet extends TableFile {
  columns: number;
  hidden: boolean;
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

  const hidden = await hiddenSheets(bytes, file);
  const sheets = new Map<string, Sheet>();
  for (const [position, { sheet: name, data }] of contents.entries()) {
    // A chart sheet comes without data, whatever the library's types say.
    if (!data?.length) continue;
    const label = `${file}, sheet "${name}"`;
    sheets.set(name, {
      label,
      columns: data[0]!.length,
      hidden: hidden[position] ?? false,
      async open(_warn, use) {
        const rows = data.map((values, index) => typedRow(values, label, index + 1));
        restoreLostValues(rows, await sheetXml(bytes, position, label), label);
        return use([readingOf(rows)]);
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

/** Picks the only sheet, the one named after the file, or the only one in sight that could be a table. */
function sheetWithTable(sheets: Map<string, Sheet>, fileName: string): Sheet | undefined {
  const stem = fileName.replace(/\.\w+$/, "").toLowerCase();
  const entries = [...sheets];
  const namedAfterFile = entries.filter(([name]) => name.trim().toLowerCase() === stem);
  // A sheet of one column is notes, not a table.
  const withColumns = entries.filter(([, sheet]) => sheet.columns > 1);
  const inSight = withColumns.filter(([, sheet]) => !sheet.hidden);
  for (const candidates of [entries, namedAfterFile, withColumns, inSight]) {
    if (candidates.length !== 1) continue;
    const [, sheet] = candidates[0]!;
    return sheet;
  }
  return undefined;
}
