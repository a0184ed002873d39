// Runs whose probes had one seed drew the same tasks at each step, and so are not independent.
import type { ClassifiedRun } from "../../engine/attempts.js";

/** From a small training set, a draw or two may recur by chance. */
const FEWEST_REPEATS = 3;

/** Whether two of the runs have most of the shorter one's draws in common. */
export function repeatsProbeDraws(runs: readonly ClassifiedRun[]): boolean {
  const firstRunWith = new Map<string, ClassifiedRun>();
  for (const run of runs) {
    const draws = run.probeDraws ?? [];
    const repeatsOf = new Map<ClassifiedRun, number>();
    for (const draw of draws) {
      const earlier = firstRunWith.get(draw) ?? run;
      firstRunWith.set(draw, earlier);
      if (earlier !== run) repeatsOf.set(earlier, (repeatsOf.get(earlier) ?? 0) + 1);
    }
    for (const [earlier, repeats] of repeatsOf) {
      const shorter = Math.min(draws.length, earlier.probeDraws!.length);
      if (repeats >= FEWEST_REPEATS && repeats > shorter / 2) return true;
    }
  }
  return false;
}
