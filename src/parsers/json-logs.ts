// What the systems that keep their logs as JSON have in common.

/** Whether a path is a JSON file that a reader may want. Those under `predictions` are transcripts. */
export function isJsonRecord(path: string): boolean {
  return /\.jsonl?$/.test(path) && !path.includes("/predictions/");
}

/** A total that a log states. Python's NaN is read as null, which states nothing. */
export function statedNumber(value: unknown): number | undefined {
  return typeof value === "number" ? value : undefined;
}

export function isWholeNumber(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0;
}
