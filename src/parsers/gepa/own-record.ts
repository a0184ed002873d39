// What GEPA itself made of a run: the candidate that it returns, and what each one cost.
import type { FullRun } from "../../model/run.js";
import { candidateId } from "./gepa-ids.js";
import type { History } from "./history.js";
import { returnedCandidate } from "./returned-candidate.js";

export interface OwnRecord {
  best?: number;
  /** By candidate. */
  calls: Map<number, number>;
  totalCalls?: number;
}

/** Call this before the seed's scores are mended, since GEPA went by the scores as it saw them. */
export function ownRecordOf(history: History): OwnRecord {
  const { metricCalls = -1 } = history.stated;
  return {
    best: returnedCandidate(history),
    calls: callsByCandidate(history),
    totalCalls: metricCalls < 0 ? undefined : metricCalls,
  };
}

export function withOwnRecord(run: FullRun, { best, calls, totalCalls }: OwnRecord): FullRun {
  const agents = new Map(run.agents);
  for (const [index, spent] of calls) {
    const id = candidateId(index);
    agents.set(id, { ...agents.get(id)!, spent });
  }
  return {
    ...run,
    agents,
    best: best === undefined ? undefined : candidateId(best),
    totalSpent: totalCalls,
    costUnit: calls.size > 0 || totalCalls !== undefined ? "metric calls" : undefined,
  };
}

/**
 * GEPA notes its calls before it validates a candidate, so the validation is added. A cache may have
 * spared some of those calls, which shows only where the sum would pass GEPA's next note.
 */
function callsByCandidate({ candidates, stated }: History): Map<number, number> {
  const calls = new Map<number, number>();
  let nextNote = stated.metricCalls ?? Infinity;
  for (const [index, { callsBefore, validation }] of [...candidates].reverse()) {
    if (callsBefore === undefined || callsBefore < 0 || callsBefore > nextNote) continue;
    calls.set(index, Math.min(callsBefore + validation.size, nextNote));
    nextNote = callsBefore;
  }
  return calls;
}
