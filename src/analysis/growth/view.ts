import type { Presenter } from "../../report/view.js";
import type { Growth, LineageNode } from "./compute.js";
import { groupBy } from "../../model/collections.js";
import { count, listOf } from "../../model/text.js";
import type { GrowthEntry } from "./compute.js";
import type { CoreResults } from "../../engine/core-results.js";
import type { Table } from "../../report/document.js";
import type { Line, Mark, Panel, Plot } from "../../report/figures/plot.js";
import { cell, fixed, points, printable, rate } from "../../report/number-text.js";
import { runRows, estimated, reasonNotes, type Row } from "../../report/row-labels.js";
import { inPercent, sizes } from "../../report/panel-parts.js";
import type { View } from "../../report/view.js";
import { ATTEMPTS_AXIS } from "../shared/attempts-axis.view.js";

type Rows = readonly Row<Growth>[];
const HALVES = ["Earlier half", "Later half"];

export function growthView(entry: GrowthEntry, results: CoreResults): View {
  const all = runRows(entry.runs, results);
  const rows = estimated(all);
  if (rows.length === 0)
    return {
      answer: `The data can't answer this. ${all[0]!.result.reason}`,
      tables: [],
      panels: [],
    };
  const findings = rows.map(({ label, result: { standings, scoreChanges: own } }) => {
    const climb =
      standings.length > 0
        ? `the best score went from ${rate(standings[0]!.best)} to ${rate(standings.at(-1)!.best)}`
        : "no agent has a score";
    if (own?.sdPoints === undefined) return `${label}: ${climb}`;
    return `${label}: ${climb}, and children's changes have an SD of ${fixed(own.sdPoints, 1)} points, where noise alone gives ${own.noise.measured ? "" : "up to "}${fixed(own.noise.points, 1)}`;
  });
  return {
    answer: `${findings.slice(0, 5).join(". ")}. ${rows.length > 5 ? "The table has the other runs. " : ""}A rising best score is no evidence of better edits: selection on noise raises it too.`,
    tables: [tableOf(rows, reasonNotes(all, []))],
    panels: [changesPanel(rows), viabilityPanel(rows), standingsPanel(rows), lineagePanel(rows)],
  };
}

function noiseNote(rows: Rows): string {
  const { from } = rows.find(({ result }) => result.scoreChanges)?.result.scoreChanges!.noise ?? {};
  const measured = rows
    .filter(({ result }) => result.scoreChanges?.noise.measured)
    .map(({ label }) => label);
  const bound =
    "an upper bound from parent-child disagreements, if noise is independent across tasks";
  const kind =
    measured.length === 0
      ? bound
      : measured.length === rows.length
        ? "measured from repeats"
        : `measured from repeats for ${listOf(measured)}, and otherwise ${bound}`;
  return `the SD of a change from re-evaluation alone, ${kind}, taken from ${from ?? "each run itself"}`;
}

function tableOf(rows: Rows, notes: string[]): Table {
  const least = [...new Set(rows.map(({ result }) => result.workingTasks))]
    .map((n) => count(n, "task"))
    .join(" or ");
  return {
    type: "table",
    id: "growth",
    title: "Growth of the archive",
    labelColumns: 1,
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
    rows: rows.map(({ label, result: { standings, scoreChanges: own, viability } }) => [
      label,
      cell(standings[0]?.best, rate),
      cell(standings.at(-1)?.best, rate),
      cell(standings.at(-1)?.mean, rate),
      cell(own?.changes.length ?? 0),
      cell(own?.meanPoints, points),
      ...[own?.sdPoints, own?.sdPoints === undefined ? undefined : own.noise.points].map((value) =>
        cell(value, (sd) => fixed(sd, 1)),
      ),
      ...HALVES.map((_, i) => viability[i] && `${viability[i].viable}/${viability[i].attempts}`),
    ]),
    notes: [
      `Working: viable children evaluated on at least ${least}; the best and the mean take these and the first agent. Changes are in points. Noise: ${noiseNote(rows)}.`,
      ...notes,
    ],
  };
}

function changesPanel(rows: Rows): Panel | undefined {
  const marks = rows.flatMap(({ parts: label, result: { scoreChanges: own } }): Mark[] =>
    own?.sdPoints !== undefined
      ? [
          {
            label,
            each: own.changes,
            estimate: own.meanPoints,
            band: [-2 * own.noise.points, 2 * own.noise.points],
          },
        ]
      : [],
  );
  if (marks.length === 0) return undefined;
  return {
    name: "changes",
    figure: "figure-3",
    title: "Score change of each working child",
    caption: `Each working child's score minus its parent's (${sizes(marks.map(({ each }) => each!.length))}), with the mean below. The band is twice ${noiseNote(rows)}.`,
    plots: [
      {
        kind: "rows",
        axis: { title: "Child minus parent (points)" },
        marks,
        bandName: "±2 SD of the noise",
      },
    ],
  };
}

function viabilityPanel(rows: Rows): Panel | undefined {
  const halves = rows.flatMap(({ parts: label, result }) =>
    result.viability.map((own, i) => ({ label, series: HALVES[i], ...own })),
  );
  if (halves.length === 0) return undefined;
  const marks = halves.map(({ label, series, rate, interval, viable, attempts }) => ({
    label,
    series,
    estimate: 100 * rate,
    interval: inPercent(interval),
    note: `${viable}/${attempts}`,
  }));
  return {
    name: "viability",
    figure: "figure-3",
    title: "Viability",
    caption: `Viable children over attempts in each half of a run (${sizes(halves.map(({ attempts }) => attempts))}), with 95% Clopper-Pearson intervals.`,
    plots: [{ kind: "rows", axis: { title: "Viable (%)", domain: [0, 100] }, marks }],
  };
}

function standingsPanel(all: Rows): Panel | undefined {
  const rows = all.filter(({ result }) => result.standings.length > 1);
  if (rows.length === 0) return undefined;
  const scores = rows.flatMap(({ result }) =>
    result.standings.flatMap(({ best, mean }) => [100 * best, 100 * mean]),
  );
  const low = scores.reduce((a, b) => Math.min(a, b));
  const high = scores.reduce((a, b) => Math.max(a, b));
  const plotOf = (key: "best" | "mean"): Plot => ({
    kind: "lines",
    heading: key,
    x: ATTEMPTS_AXIS,
    y: { title: "Score (%)", domain: [Math.floor(low) - 1, Math.ceil(high) + 1] },
    lines: rows.map(({ label, result }) => ({
      series: label,
      step: true,
      points: result.standings.map((own) => [own.attempts, 100 * own[key]]),
    })),
  });
  return {
    name: "scores",
    figure: "scores-over-time",
    title: "Score over time",
    caption: `The best and the mean observed score among the first agent and the working children so far, a line a run (${sizes(rows.map(({ result }) => result.standings.at(-1)!.attempts))} attempts).`,
    plots: [plotOf("best"), plotOf("mean")],
  };
}

/** More could not be told apart. */
const MOST_NODES = 300;
const FATES = ["Target repaired", "Target not repaired", "No target evaluated"];

function lineagePanel(all: Rows): Panel | undefined {
  const rows = all.filter(({ result }) => result.lineage.length > 1);
  if (rows.length === 0) return undefined;
  const cut = rows.some(({ result }) => result.lineage.length > MOST_NODES);
  return {
    name: "lineage",
    figure: "lineage",
    title: "Lineage",
    caption:
      `Each viable child (${sizes(rows.map(({ result }) => result.lineage.filter(({ parent }) => parent !== undefined).length))}) is joined to its parent, ` +
      `or a merge to its first, and marked by whether it repaired a target.${cut ? ` Only a run's first ${MOST_NODES} agents are drawn.` : ""}`,
    plots: rows.map(({ label, run, result }) => ({
      ...treeOf(result.lineage.slice(0, MOST_NODES), run!),
      heading: label,
    })),
  };
}

/** A first child stays in its parent's row, and every other starts a new one. */
function treeOf(nodes: readonly LineageNode[], run: string): Plot {
  const ids = new Set(nodes.map(({ id }) => id));
  const children = groupBy(nodes, ({ parent }) => (ids.has(parent!) ? parent : undefined));
  const lines: Line[] = [];
  let lastRow = -1;
  const place = (parent: LineageNode | undefined, parentRow: number): void => {
    // Later children lie nearer to the parent's row, so that no edge crosses another.
    for (const [i, node] of (children.get(parent?.id) ?? []).toReversed().entries()) {
      const row = parent && i === 0 ? parentRow : ++lastRow;
      const from = parent?.attempts ?? node.attempts;
      lines.push({
        series: FATES[node.repaired === undefined ? 2 : Number(!node.repaired)],
        points: [
          [from, -(parent ? parentRow : row)],
          [from, -row],
          [node.attempts, -row],
        ],
        dots: "last",
        // The page's script finds the revision by this name.
        tip: `${printable(`${node.id} of ${run}`)}: ${node.score === undefined ? "no score" : `score ${rate(node.score)}`}`,
      });
      place(node, row);
    }
  };
  place(undefined, 0);
  return {
    kind: "lines",
    lines,
    series: FATES,
    x: ATTEMPTS_AXIS,
    y: { title: "", categories: [] },
    height: Math.min(260, 30 + 5 * lastRow),
  };
}

export const growthPresenter: Presenter<GrowthEntry> = { title: "Growth", view: growthView };
