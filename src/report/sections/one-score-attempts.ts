// What became of the attempts of runs whose agents have one score each, and so no targets to be tested on.
import type { AttemptRecord } from "../../engine/attempts.js";
import type { InspectedRun } from "../../engine/inspection.js";
import { groupBy } from "../../model/collections.js";
import type { Table } from "../document.js";
import { capital, cell } from "../number-text.js";
import { runLabel, runLabeller } from "../row-labels.js";

const FATES = ["no child", "did not work", "no score", "not kept", "kept", "scored"] as const;

function fateOf({ child, viable, score, kept }: AttemptRecord): (typeof FATES)[number] {
  if (child === undefined) return "no child";
  if (!viable) return "did not work";
  if (score === undefined) return "no score";
  if (kept === undefined) return "scored";
  return kept ? "kept" : "not kept";
}

export function fatesTable(
  runs: readonly InspectedRun[],
  attempts: readonly AttemptRecord[],
): Table {
  const byRun = groupBy(attempts, ({ run }) => run);
  const occurring = new Set(attempts.map(fateOf));
  const fates = FATES.filter((fate) => occurring.has(fate));
  return {
    type: "table",
    id: "flow",
    title: "What became of the attempts",
    headers: ["Run", "Attempts", ...fates.map(capital)],
    labelColumns: 1,
    rows: runs.map((run) => {
      const ofRun = byRun.get(run.run) ?? [];
      const byFate = groupBy(ofRun, fateOf);
      const counts = fates.map((fate) => cell(byFate.get(fate)?.length ?? 0));
      return [runLabel(run, runs.length), cell(ofRun.length), ...counts];
    }),
    notes: [],
  };
}

export function scoredAttemptsTable(
  runs: readonly InspectedRun[],
  attempts: readonly AttemptRecord[],
): Table {
  const labelOfRun = runLabeller(runs);
  return {
    type: "table",
    id: "attempts",
    title: "Every attempt",
    headers: ["Run", "Step", "Parent", "Child", "Outcome", "Score"],
    labelColumns: 5,
    rows: attempts.map((attempt) => [
      labelOfRun(attempt.run),
      cell(attempt.step),
      attempt.parent,
      attempt.child,
      fateOf(attempt),
      // Twelve digits show a score as it was logged, and drop the rounding of a mean.
      cell(attempt.score, (score) => String(Number(score.toPrecision(12)))),
    ]),
    notes: [],
  };
}
