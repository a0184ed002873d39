// Where the tables are: files in a folder, or sheets in a workbook.
import { baseName, folderName, join, type Source } from "../../io/source.js";
import { tableAt } from "../../io/table/table-forms.js";
import { InputError, type Warn } from "../../model/problems.js";
import { listOf, quote } from "../../model/text.js";
import type { TableSet } from "./read-table-set.js";
import { tableOf } from "./table-names.js";
import { TABLE_NAMES } from "./table-specs.js";

/** A file that looks like one of the tables, or a part of one, but has another name or form. */
const NEAR_TABLE =
  /^(runs|revisions|outcomes|agents|tasks)([ _.-].*)?\.(csv|tsv|txt|jsonl?|parquet|xlsx?|ods|gz|feather|rds)$/i;

const SHEET_NAMES = TABLE_NAMES.join(", ");

export function tablesInFolder(source: Source, folder: string, warn: Warn): TableSet {
  const { files } = source.list(folder);
  const tables: TableSet["tables"] = {};
  for (const table of TABLE_NAMES) {
    const [file, second] = files.filter((name) => tableOf(name) === table);
    if (second !== undefined) {
      throw new InputError(
        source.label(folder),
        `it holds both ${file} and ${second}.`,
        "Keep only one of them.",
      );
    }
    if (file !== undefined) tables[table] = tableAt(source, join(folder, file));
  }
  for (const name of files.filter((file) => NEAR_TABLE.test(file) && !tableOf(file))) {
    warn(
      "unused-file",
      "Not read, though named like a table. Each table is one file, such as outcomes.csv: " +
        "move the rows into that, or give this file a name unlike any table's.",
      source.label(join(folder, name)),
    );
  }
  return {
    name: folderName(source, folder),
    tables,
    missing: (table, cure) =>
      new InputError(source.label(join(folder, `${table}.csv`)), "this table is missing.", cure),
  };
}

export async function tablesInWorkbook(
  source: Source,
  path: string,
  warn: Warn,
): Promise<TableSet> {
  const { sheetsOf } = await import("../../io/table/workbook.js");
  const sheets = await sheetsOf(source, path);
  const file = source.label(path);
  const tables: TableSet["tables"] = {};
  const unused: string[] = [];
  for (const [sheet, table] of sheets) {
    const name = TABLE_NAMES.find((known) => known === sheet.trim().toLowerCase());
    if (name) tables[name] = table;
    else unused.push(quote(sheet));
  }
  if (unused.length > 0) {
    warn(
      "unused-file",
      `A sheet is read only if its name is one of ${SHEET_NAMES}. Rename any other that holds ` +
        "such a table.",
      `${file} (${listOf(unused)})`,
    );
  }
  const sheetNames = listOf([...sheets.keys()].map(quote));
  return {
    name: baseName(path).replace(/\.\w+$/, ""),
    tables,
    missing: (table, cure) =>
      new InputError(file, `it has no sheet "${table}" among ${sheetNames}.`, cure),
  };
}
