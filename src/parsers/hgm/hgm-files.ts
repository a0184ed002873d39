export const SNAPSHOTS_FILE = "hgm_metadata.jsonl";
