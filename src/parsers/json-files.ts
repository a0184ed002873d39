/** Whether a path is a JSON file that a reader may want. Those under `predictions` are transcripts. */
export function isJsonRecord(path: string): boolean {
  return /\.jsonl?$/.test(path) && !path.includes("/predictions/");
}
