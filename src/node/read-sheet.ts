// Reads the design from a sheet that `assign` wrote. What became of each attempt is left unread.
import { tableAt } from "../io/table/table-forms.js";
import { InputError, type Warn } from "../model/problems.js";
import { readSheetRows, type SheetRow } from "../parsers/tables/sheet-rows.js";
import { openInput } from "./open-source.js";

export async function readSheet(path: string, warn: Warn): Promise<SheetRow[]> {
  const { source, file } = await openInput(path, () => false);
  try {
    const table = file === undefined ? undefined : tableAt(source, file);
    if (!table) {
      throw new InputError(path, "this is no table.", "Give the file that assign wrote.");
    }
    return await readSheetRows(table, warn);
  } finally {
    source.close();
  }
}
