import { baseName } from "../source.js";

/** The forms that are text may be gzipped. */
export const GZIPPED_TABLE = /\.(csv|tsv|jsonl?|ndjson)\.gz$/i;

/** A table's file name without its extension, of which `.csv.gz` is one. */
export function tableStem(path: string): string {
  return baseName(path).replace(GZIPPED_TABLE.test(path) ? GZIPPED_TABLE : /\.\w+$/, "");
}

/** Whether a gzipped table lies beside its unpacked self, as `gunzip --keep` leaves it. */
export function isUnpackedBeside(name: string, names: readonly string[]): boolean {
  return GZIPPED_TABLE.test(name) && names.includes(name.slice(0, -".gz".length));
}
