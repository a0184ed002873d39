import readWorkbook from "read-excel-file/node";
import { InputError } from "../../model/problems.js";
import { baseName, reasonOf, type Source } from "../source.js";
import { readBytes } from "../whole-file.js";
import { openZip } from "../zip.js";
import { cellText, readingOf, type Form, type TableFile } from "./cell-grid.js";

interface Sheet extends TableFile {
  columns: number;
}

/** The sheets of an .xlsx file, by name. */
export async function sheetsOf(source: Source, path: string): Promise<Map<string, Sheet>> {
  const file = source.label(path);
  const bytes = await readBytes(source, path);
  // The library unpacks everything at once.
  if (bytes.toString("latin1", 0, 2) === "PK") (await openZip(file, bytes, "wholeFile")).close();
  const sheets = await readWorkbook(bytes).catch((error: unknown) => {
    const problem = `it is cut off or is no .xlsx workbook (${reasonOf(error)}).`;
    throw new InputError(file, problem, "Save it again as .xlsx, or its sheets as CSV.");
  });
  return new Map(
    sheets
      .filter(({ data }) => data.length > 0)
      .map(({ sheet, data }): [string, Sheet] => {
        const label = `${file}, sheet "${sheet}"`;
        const rows = (): Parameters<typeof readingOf>[0] =>
          data.map((row, i) => ({
            cells: row.map((v) => cellText(v, label, i + 1)),
            number: i + 1,
          }));
        const open: TableFile["open"] = async (_warn, use) => {
          await refuseLostValues(
            bytes,
            sheets.findIndex((own) => own.sheet === sheet),
            label,
          );
          return use([readingOf(rows())]);
        };
        return [sheet, { label, open, columns: data[0]!.length }];
      }),
  );
}

/** A workbook that is one table, such as outcomes.xlsx. */
export const workbook: Form = (source, path) => ({
  label: source.label(path),
  async open(warn, use) {
    const sheets = await sheetsOf(source, path);
    const all = [...sheets];
    const stem = baseName(path)
      .replace(/\.\w+$/, "")
      .toLowerCase();
    // A sheet of one column is notes, not a table.
    const [chosen] =
      [
        all,
        all.filter(([name]) => name.trim().toLowerCase() === stem),
        all.filter(([, { columns }]) => columns > 1),
      ].find((some) => some.length === 1) ?? [];
    if (chosen) {
      if (all.length > 1)
        warn(
          "unused-file",
          `${chosen[1].label} is the only sheet of that workbook that was read. Move any other rows into it.`,
        );
      return chosen[1].open(warn, use);
    }
    throw new InputError(
      source.label(path),
      `it has ${sheets.size} sheets with data, and is named as one table.`,
      "Keep one sheet, or give the workbook another name and name its sheets after the tables.",
    );
  },
});

const ERROR_CELL = /<(?:\w+:)?c\s([^>]*\bt="e"[^>]*)>(?:(?!<\/(?:\w+:)?c>).)*?>(#(?!N\/A)[^<]*)</s;
const UNCOMPUTED_CELL = /<c\s([^>]*)><f[^>]*>[^<]*<\/f>(?:<v\s*\/>|<v><\/v>)?<\/c>/g;

/** The library reads #DIV/0!, or a formula never computed, as empty: a task not evaluated. */
async function refuseLostValues(bytes: Buffer, sheet: number, label: string): Promise<void> {
  const zip = await openZip(label, bytes);
  try {
    const text = async (path: string): Promise<string> => (await readBytes(zip, path)).toString();
    const ids = [
      ...(await text("xl/workbook.xml")).matchAll(/<(?:\w+:)?sheet\s[^>]*:id=("[^"]+")/g),
    ];
    const link = (await text("xl/_rels/workbook.xml.rels"))
      .split("<")
      .find((tag) => tag.includes(`Id=${ids[sheet]?.[1]}`));
    const target = /Target="(?:\/xl\/)?([^"]+)"/.exec(link ?? "")?.[1];
    const xml = target === undefined ? "" : await text(`xl/${target}`);
    // A formula whose result is empty text is marked as text.
    const uncomputed = [...xml.matchAll(UNCOMPUTED_CELL)].find(
      ([, tag]) => !tag!.includes('t="str"'),
    );
    const [, tag, error] = ERROR_CELL.exec(xml) ?? uncomputed ?? [];
    if (tag === undefined) return;
    throw new InputError(
      `${label}, cell ${/\br="(\w+)"/.exec(tag)?.[1]}`,
      error ? `it holds the error ${error}.` : "its formula has never been computed.",
      error ? "Correct or empty the cell." : "Open the workbook in a spreadsheet and save it.",
    );
  } finally {
    zip.close();
  }
}
