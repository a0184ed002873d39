import type { CoreResults } from "../../engine/core-results.js";
import { headlined, type Headlined, type Part } from "../shared/headlined.js";
import type { NetChange, NetChangeEntry } from "./compute.js";

/** Splits are never summed: a held-out one answers for all, and otherwise each answers for itself. */
export function headlinedChanges(
  entry: NetChangeEntry,
  results: CoreResults,
): Headlined<NetChange> {
  const whole = headlined(entry, results);
  const parts = whole.parts.flatMap(splitParts);
  return parts.length > whole.parts.length ? { by: "split", parts } : whole;
}

export function splitParts({ label, result }: Part<NetChange>): Part<NetChange>[] {
  const { bySplit = [], basis } = result;
  if (bySplit.length < 2 || basis?.on === "held-out") return [{ label, result }];
  return bySplit.map((onSplit) => ({
    label: label === undefined ? onSplit.split : `${label}: ${onSplit.split}`,
    result: onSplit,
  }));
}
