// What a GEPA run had cost by the time that each candidate was found and scored.
import type { History } from "./history.js";

export const METRIC_CALLS = "metric calls";

/**
 * GEPA notes its calls before it validates a candidate, so the validation is added. A cache may have
 * spared some of those calls, which shows only where the sum would pass GEPA's next note.
 */
export function callsByCandidate({ candidates, stated }: History): Map<number, number> {
  const calls = new Map<number, number>();
  let nextNote = stated.metricCalls ?? Infinity;
  for (const [index, { callsBefore, validation }] of [...candidates].reverse()) {
    if (callsBefore === undefined || callsBefore < 0 || callsBefore > nextNote) continue;
    calls.set(index, Math.min(callsBefore + validation.size, nextNote));
    nextNote = callsBefore;
  }
  return calls;
}
