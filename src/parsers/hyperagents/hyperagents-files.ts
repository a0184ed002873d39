import { join } from "../../io/source.js";

export const ARCHIVE_FILE = "archive.jsonl";

/** A generation's folder is named by this and its id. */
export const GENERATION_PREFIX = "gen_";

export function generationFolder(runFolder: string, id: string): string {
  return join(runFolder, GENERATION_PREFIX + id);
}

/** Ids of generations and of tasks alike mix text, such as "initial", and integers. */
export function isId(value: unknown): value is string | number {
  return typeof value === "string" || typeof value === "number";
}
