import { ALPHA, type Answer, type Scenario } from "./judge.js";

/** One method's answers over a scenario's studies. Those that it can't answer are left out. */
export interface Tally {
  method: string;
  kind: Answer["kind"];
  naive: boolean;
  answered: number;
  hits: number;
  warned: number;
  /** Errors that came with no warning. */
  silent: number;
}

const ALLOWED_ERROR_RATE = { test: ALPHA, interval: 0.07 };

function emptyTally({ method, kind, standing }: Answer): Tally {
  return { method, kind, naive: standing === "naive", answered: 0, hits: 0, warned: 0, silent: 0 };
}

/** Each method's tally over the studies of seeds 1 to `studies`. */
export async function tallyScenario({ study, truth }: Scenario, studies: number): Promise<Tally[]> {
  const tallies = new Map<string, Tally>();
  for (let seed = 1; seed <= studies; seed++) {
    for (const answer of await study(seed)) {
      const { method, kind, hit, standing } = answer;
      const tally = tallies.get(method) ?? emptyTally(answer);
      tallies.set(method, tally);
      if (hit === null) continue;
      const wrong = kind === "interval" ? !hit : hit && truth === "null";
      tally.answered++;
      tally.hits += Number(hit);
      tally.warned += Number(standing === "warned");
      tally.silent += Number(wrong && standing === "valid");
    }
  }
  return [...tallies.values()];
}

/** Whether the silent errors pass the allowed rate by more than this many standard errors. */
export function fails({ kind, answered, silent }: Tally, standardErrors: number): boolean {
  const allowed = ALLOWED_ERROR_RATE[kind];
  const standardError = Math.sqrt(answered * allowed * (1 - allowed));
  return silent > answered * allowed + standardErrors * standardError;
}
