import { csvLine } from "../../io/write-csv.js";
import type { FullRun } from "../../model/run.js";
import { PROBE } from "./table-specs.js";

/** The probe's table with its name, if any of the runs has the probe's scores. */
export function probeFiles(runs: readonly FullRun[]): [name: string, lines: string[]][] {
  const cellOf = (score: number): number | undefined => (Number.isNaN(score) ? undefined : score);
  const lines = runs.flatMap(({ name, tasks, revisions }) =>
    revisions.flatMap(({ child, probe = [], targets, shown = targets }) =>
      probe.map(({ task, before, after }) =>
        csvLine([
          name,
          child,
          tasks[task]!.id,
          cellOf(before),
          cellOf(after),
          shown.includes(task),
        ]),
      ),
    ),
  );
  return lines.length > 0 ? [["probe.csv", [csvLine(["run", ...PROBE.required]), ...lines]]] : [];
}
