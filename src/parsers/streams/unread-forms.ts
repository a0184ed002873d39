// Files that may hold a run, but in a form that a search for streams doesn't open.
import { ARCHIVE_NAME } from "../../io/archive.js";
import { InputError } from "../../model/problems.js";
import type { WalkableSource } from "../walk.js";

const PACKED = /\.(csv|tsv|jsonl?|ndjson|parquet|xlsx|eval|tar)\.(gz|bz2|xz|zst|lz4|7z)$/i;
const OTHER_TABLE = /\.(xls[mb]?|ods|feather|arrow|orc|rds|rdata|dta|sav)$/i;

/** Undefined for a file that doesn't look like results. */
export function whyNotOpened(source: WalkableSource, path: string): InputError | undefined {
  const because = (problem: string, cure: string): InputError =>
    new InputError(source.label(path), problem, cure);
  if (source.isBrokenLink(path)) {
    return because("it is a link to nothing.", "Restore what it points to, or delete it.");
  }
  if (ARCHIVE_NAME.test(path)) {
    return because("it is an archive inside an input.", "Give it as an input of its own.");
  }
  if (PACKED.test(path)) {
    return because(
      "it is compressed.",
      "Unpack it: only CSV, TSV and JSON can stay packed, as .gz.",
    );
  }
  if (!OTHER_TABLE.test(path)) return undefined;
  return because("tables of this form are not read.", "Save it as CSV, Parquet or .xlsx.");
}
