export const ARCHIVE_FILE = "archive.jsonl";

/** A generation's folder is named by this and its id. */
export const GENERATION_PREFIX = "gen_";
