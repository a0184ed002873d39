import type { CoreResults } from "../../engine/core-results.js";
import { count } from "../../model/text.js";
import type { Cell, Table } from "../../report/document.js";
import { cell, fixed, points, rate } from "../../report/number-text.js";
import { estimated, reasonNotes, runRows, type Row } from "../../report/row-labels.js";
import { unansweredView, type Presenter, type View } from "../../report/view.js";
import { runFindings } from "../shared/run-findings.view.js";
import type { Growth, GrowthEntry, Viability } from "./compute.js";
import { changesPanel, standingsPanel, viabilityPanel } from "./growth-panels.view.js";
import { lineagePanel } from "./lineage-panel.view.js";
import { noiseText } from "./noise-text.view.js";

export const growthPresenter: Presenter<GrowthEntry> = { title: "Growth", view: growthView };

function growthView(entry: GrowthEntry, results: CoreResults): View {
  const allRuns = runRows(entry.runs, results);
  const runs = estimated(allRuns);
  if (runs.length === 0) return unansweredView(allRuns[0]!.result.reason!);
  return {
    answer:
      `${runFindings(runs.map(finding))} A rising best score is no evidence of better edits: ` +
      "selection on noise raises it too.",
    tables: [growthTable(runs, reasonNotes(allRuns, []))],
    panels: [changesPanel(runs), viabilityPanel(runs), standingsPanel(runs), lineagePanel(runs)],
  };
}

function finding({ label, result: { standings, scoreChanges } }: Row<Growth>): string {
  const climb =
    standings.length > 0
      ? `the best score went from ${rate(standings[0]!.best)} to ${rate(standings.at(-1)!.best)}`
      : "no agent has a score";
  if (scoreChanges?.sdPoints === undefined) return `${label}: ${climb}.`;
  const { sdPoints, noise } = scoreChanges;
  const noiseSize = noise.measured ? fixed(noise.points, 1) : `up to ${fixed(noise.points, 1)}`;
  return (
    `${label}: ${climb}, and children's changes have an SD of ${fixed(sdPoints, 1)} points, ` +
    `where noise alone gives ${noiseSize}.`
  );
}

function growthTable(runs: readonly Row<Growth>[], notesOnMissingRuns: string[]): Table {
  const thresholds = new Set(runs.map(({ result }) => count(result.workingTasks, "task")));
  return {
    type: "table",
    id: "growth",
    title: "Growth of the archive",
    headers: [
      "Run",
      "First",
      "Best",
      "Final mean",
      "Working",
      "Mean change",
      "SD",
      "Noise",
      "Viable, earlier",
      "Viable, later",
    ],
    labelColumns: 1,
    rows: runs.map(growthRow),
    notes: [
      `Working: viable children evaluated on at least ${[...thresholds].join(" or ")}; the best ` +
        "and the mean take these and the first agent. Changes are in points. " +
        `Noise: ${noiseText(runs)}.`,
      ...notesOnMissingRuns,
    ],
  };
}

function growthRow({ label, result: { standings, scoreChanges, viability } }: Row<Growth>): Cell[] {
  const [earlierHalf, laterHalf] = viability;
  // The noise is there to be compared with the SD, so it is not shown alone.
  const noise = scoreChanges?.sdPoints === undefined ? undefined : scoreChanges.noise.points;
  return [
    label,
    cell(standings[0]?.best, rate),
    cell(standings.at(-1)?.best, rate),
    cell(standings.at(-1)?.mean, rate),
    cell(scoreChanges?.changes.length ?? 0),
    cell(scoreChanges?.meanPoints, points),
    cell(scoreChanges?.sdPoints, (sd) => fixed(sd, 1)),
    cell(noise, (sd) => fixed(sd, 1)),
    viableFraction(earlierHalf),
    viableFraction(laterHalf),
  ];
}

function viableFraction(half: Viability | undefined): Cell {
  return half && `${half.viable}/${half.attempts}`;
}
