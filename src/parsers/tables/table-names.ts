// Tells the project's tables by the names of their files, and says why a file so named isn't read.
import { join, type Listing, type Source } from "../../io/source.js";
import { holdsParts } from "../../io/table/parquet-parts.js";
import { TABLE_NAMES, type TableName } from "./table-specs.js";

/** A file or a folder that looks like one of the tables, or a part of one, but isn't read. */
export interface NearTable {
  name: string;
  table: TableName;
  /** Why it isn't read, and what to do. */
  advice: string;
}

const TABLE_FILE = /^(\w+)\.(?:(?:csv|tsv|jsonl?|ndjson)(?:\.gz)?|parquet|xlsx)$/i;

/** Captures the table in names such as "outcomes (1)", "Copy of tasks" and "Study - revisions". */
const NEAR_STEM = /^(?:copy of |.+ - )?(runs|revisions|outcomes|agents|tasks)(?:[ _.(\d-]|$)/i;
/** These are too common as the start of a name, and count only as the whole of it. */
const WHOLE_STEM = /^(revision|outcome|task|counts)\./i;
/** Systems keep their settings in a run.json or an agent.json, but not in these forms. */
const STEM_OF_SHEET = /^(run|agent)\.(csv|tsv|xlsx)$/i;

const OTHER_FORM =
  /\.(xls[mb]?|f?ods|numbers|feather|arrows?|ipc|orc|avro|rds|rda|rdata|fst|qs|pkl|pickle|h5|hdf5?|dta|sav)$/i;
const COMPRESSED = /\.(gz|gzip|bz2|xz|zst|lz4|zip|7z|tar)$/i;
const OTHER_EXTENSION = /\.(txt|tab|dat|pq|parq|parquet\.gzip)$/i;
const READ_FORM = /\.(csv|tsv|jsonl?|ndjson|parquet|xlsx)(\.gz)?$/i;

/** Which of the project's tables a file is, by its name. */
export function tableOf(fileName: string): TableName | undefined {
  return tableCalled(TABLE_FILE.exec(fileName)?.[1]);
}

/** Which table a subfolder holds in parts. Unless it is named as Parquet, its contents must show it. */
export function tableOfFolder(source: Source, parent: string, name: string): TableName | undefined {
  const table = tableCalled(name.replace(/\.parquet$/i, ""));
  if (table === undefined || name.includes(".")) return table;
  // A folder called runs or agents holds what it says.
  if (table === "runs" || table === "agents") return undefined;
  return holdsParts(source, join(parent, name)) ? table : undefined;
}

/** Whether a folder has this table, in any form that its name alone shows. */
export function holds({ files, folders }: Listing, table: string): boolean {
  const isDataset = (name: string): boolean => name.toLowerCase() === `${table}.parquet`;
  return files.some((name) => tableOf(name) === table) || folders.some(isDataset);
}

/** `read` has the names of the files and folders that are read. */
export function nearTablesIn({ files, folders }: Listing, read: readonly string[]): NearTable[] {
  return [...files, ...folders].flatMap((name) => {
    const [, stem] =
      NEAR_STEM.exec(name) ?? WHOLE_STEM.exec(name) ?? STEM_OF_SHEET.exec(name) ?? [];
    const table = tableCalled(stem) ?? tableCalled(`${stem}s`);
    if (table === undefined || read.includes(name)) return [];
    const advice = files.includes(name) ? adviceOnFile(name) : adviceOnFolder(name);
    return advice === undefined ? [] : { name, table, advice };
  });
}

function tableCalled(stem: string | undefined): TableName | undefined {
  return TABLE_NAMES.find((table) => table === stem?.toLowerCase());
}

/** Undefined for a file that is no data, such as tasks.py. */
function adviceOnFile(name: string): string | undefined {
  if (READ_FORM.test(name) && !/\.(parquet|xlsx)\.gz$/i.test(name)) {
    return (
      "Each table is one file, such as outcomes.csv: move the rows into that, or give this file " +
      "a name unlike any table's."
    );
  }
  if (OTHER_EXTENSION.test(name)) return "Give it the extension of its form: .csv or .parquet.";
  if (COMPRESSED.test(name)) return "Unpack it: only CSV, TSV and JSON can stay packed, as .gz.";
  return OTHER_FORM.test(name) ? "Save it as CSV, Parquet or .xlsx." : undefined;
}

function adviceOnFolder(name: string): string | undefined {
  if (!READ_FORM.test(name) && !OTHER_FORM.test(name) && !tableCalled(name)) return undefined;
  return "A folder is a table only if it is Parquet, whole or in Hive partitions. Save it as one file.";
}
