// Reads the held-out scores that inputs name.
import { hashed } from "../io/hashed-source.js";
import type { Source } from "../io/source.js";
import type { TableFile } from "../io/table/cell-grid.js";
import { holdsParts } from "../io/table/parquet-parts.js";
import { datasetAt, tableAt } from "../io/table/table-forms.js";
import type { HeldOutPaths, ScorableRun } from "../model/held-out-scores.js";
import { InputError } from "../model/problems.js";
import { readHeldOutLogs } from "../parsers/held-out/held-out-logs.js";
import { readHeldOutTable } from "../parsers/held-out/held-out-table.js";
import type { ReadContext } from "../parsers/read-context.js";
import { isHarnessLog } from "../parsers/tables/read-entry.js";
import { openFolder } from "./folder-source.js";
import { openInput } from "./open-source.js";

/** `contextOf` gives the context in which to read one of the paths. */
export async function readHeldOut(
  paths: HeldOutPaths,
  found: readonly ScorableRun[],
  contextOf: (path: string) => ReadContext,
): Promise<void> {
  if (typeof paths !== "string") return readHeldOutLogs(paths, found, openFolder("."), contextOf);
  const context = contextOf(paths);
  const { source, file } = await openInput(paths, () => false);
  try {
    const table = await tableIn(hashed(source, context.hashes), file);
    if (!table) {
      throw new InputError(
        paths,
        "this is no table of held-out scores.",
        `If it is a harness's log, say whose it is, as in --held-out best=${paths}.`,
      );
    }
    await readHeldOutTable(table, found, context);
  } finally {
    source.close();
  }
}

async function tableIn(source: Source, file: string | undefined): Promise<TableFile | undefined> {
  if (file === undefined) return holdsParts(source, "") ? datasetAt(source, "") : undefined;
  return (await isHarnessLog(source, file)) ? undefined : tableAt(source, file);
}
