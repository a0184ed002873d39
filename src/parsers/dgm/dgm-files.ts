export const RECORDS_FILE = "dgm_metadata.jsonl";
export const LOG_FILE = "dgm_outer.log";
