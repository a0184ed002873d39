import { readJsonFile } from "../../io/json.js";
import type { Source } from "../../io/source.js";
import { InputError } from "../../model/problems.js";
import type { LogContext } from "./harness-log.js";

/** Reads a file that serves only to check a log's totals. Undefined, with a warning, if it is broken. */
export async function readTotalsFile(
  source: Source,
  path: string,
  { warn, hashes }: LogContext,
): Promise<unknown> {
  const label = source.label(path);
  const isData = hashes?.has(label);
  let totals: unknown;
  try {
    totals = await readJsonFile(source, path, warn);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warn(
      "unreadable-report",
      "A harness's summary is cut off or damaged, so its log was not checked against it. Restore " +
        "it, or delete it.",
      label,
    );
  }
  // No score comes from it, so it is no part of the data that a lock records.
  if (!isData) hashes?.delete(label);
  return totals;
}
