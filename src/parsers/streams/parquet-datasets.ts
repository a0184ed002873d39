// A folder of Parquet files that are the parts of one table, rather than tables of their own.
import type { Source } from "../../io/source.js";
import { holdsParts } from "../../io/table/parquet-parts.js";
import { datasetAt } from "../../io/table/table-forms.js";
import { readEpisodeTable } from "./episode-table.js";
import type { StreamContext } from "./stream-context.js";

/** What Arrow, Spark, Dask and pandas call a part. */
const PART_NAME = /^(part[-._]\d|[\da-f]{32}[-.])/;

/** Reads a folder's table, and returns whether the folder is one. */
export async function readDataset(
  source: Source,
  folder: string,
  context: StreamContext,
): Promise<boolean> {
  if (!holdsParts(source, folder)) return false;
  const { files, folders } = source.list(folder);
  const names = context.disk.namesAlong(source.label(folder));
  const name = names.at(-1) ?? "";
  const isOneTable =
    /\.parquet$/i.test(name) ||
    folders.some((inner) => inner.includes("=")) ||
    files.some((file) => PART_NAME.test(file));
  if (!isOneTable) return false;

  const origin = { folders: names.slice(0, -1), stem: name.replace(/\.parquet$/i, "") };
  const misfit = await readEpisodeTable(datasetAt(source, folder), origin, context);
  if (misfit) throw misfit;
  return true;
}
