// Tells the project's tables by the names of their files.
import type { Listing } from "../../io/source.js";
import { TABLE_NAMES, type TableName } from "./table-specs.js";

/** Which of the project's tables a file is, by its name. */
export function tableOf(fileName: string): TableName | undefined {
  const stem = /^(\w+)\.(csv|tsv|jsonl?|ndjson|parquet|xlsx)$/i.exec(fileName)?.[1]?.toLowerCase();
  return TABLE_NAMES.find((table) => table === stem);
}

/** Whether a folder has this table, in any form. */
export function holds({ files }: Listing, table: string): boolean {
  return files.some((name) => tableOf(name) === table);
}
