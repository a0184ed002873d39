// Where the tables are: files in a folder, or sheets in a workbook.
import { folderName, join, type Listing, type Source } from "../../io/source.js";
import { datasetAt, tableAt } from "../../io/table/table-forms.js";
import { GZIPPED_TABLE, tableStem } from "../../io/table/table-stem.js";
import { InputError, type Warn } from "../../model/problems.js";
import { listOf, quote } from "../../model/text.js";
import type { TableSet } from "./read-table-set.js";
import { nearTablesIn, tableOf, tableOfFolder } from "./table-names.js";
import { TABLE_NAMES, type TableName } from "./table-specs.js";

const SHEET_NAMES = TABLE_NAMES.join(", ");

export function tablesInFolder(source: Source, folder: string, warn: Warn): TableSet {
  const listing = source.list(folder);
  const tables: TableSet["tables"] = {};
  const read: string[] = [];
  for (const table of TABLE_NAMES) {
    const name = nameOfTable(table, source, folder, listing);
    if (name === undefined) continue;
    const open = listing.files.includes(name) ? tableAt : datasetAt;
    tables[table] = open(source, join(folder, name));
    read.push(name);
  }

  const nearTables = nearTablesIn(listing, read);
  const labelOf = (name: string): string => source.label(join(folder, name));
  // A folder called just tasks or outcomes may hold anything, and is named only if its table is missed.
  for (const { name, advice } of nearTables.filter((near) => near.name.includes("."))) {
    warn("unused-file", `Not read, though named like a table. ${advice}`, labelOf(name));
  }
  return {
    name: folderName(source, folder),
    tables,
    missing(table, cure) {
      const near = nearTables.find((candidate) => candidate.table === table);
      if (!near) return new InputError(labelOf(`${table}.csv`), "this table is missing.", cure);
      const problem = `this is not read, so the ${table} table is missing.`;
      return new InputError(labelOf(near.name), problem, near.advice);
    },
  };
}

/** A plain file goes before a gzipped one or a folder, which is often kept beside it as a copy. */
function nameOfTable(
  table: TableName,
  source: Source,
  folder: string,
  { files, folders }: Listing,
): string | undefined {
  const onlyOne = ([name, second]: string[]): string | undefined => {
    if (second === undefined) return name;
    const problem = `it holds both ${name} and ${second}.`;
    throw new InputError(source.label(folder), problem, "Keep only one of them.");
  };
  const named = files.filter((name) => tableOf(name) === table);
  return (
    onlyOne(named.filter((name) => !GZIPPED_TABLE.test(name))) ??
    onlyOne(named) ??
    onlyOne(folders.filter((name) => tableOfFolder(source, folder, name) === table))
  );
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
    if (name && tables[name]) {
      throw new InputError(file, `two sheets are called ${quote(name)}.`, "Keep only one of them.");
    }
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
    name: tableStem(path),
    tables,
    missing: (table, cure) =>
      new InputError(file, `it has no sheet "${table}" among ${sheetNames}.`, cure),
  };
}
