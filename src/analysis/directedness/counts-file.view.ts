import { countsCsv } from "../../io/write-counts.js";
import type { Results } from "../results.js";

/** The tables behind the first directedness analysis. */
export function countsOf({ runs, analyses }: Results): string {
  const infos = new Map(
    runs.map(({ run, draw, drawAssumed, simulated, reevaluated, note, directedness }) => [
      run,
      {
        name: run,
        draw: drawAssumed ? undefined : draw,
        simulated,
        reevaluated,
        note,
        screening: directedness.screening?.facts,
      },
    ]),
  );
  const attempts = analyses.find((entry) => entry.kind === "directedness")?.attempts ?? [];
  return countsCsv(
    attempts.flatMap(({ run, step, child, counts }) =>
      counts ? [{ run: infos.get(run)!, step, child, counts }] : [],
    ),
  );
}
