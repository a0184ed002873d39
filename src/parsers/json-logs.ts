// What the systems that keep their logs as JSON have in common.

/** Whether a path is a JSON file that a reader may want. Those under `predictions` are transcripts. */
export function isJsonRecord(path: string): boolean {
  return /\.jsonl?$/.test(path) && !path.includes("/predictions/");
}

export function isWholeNumber(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0;
}
