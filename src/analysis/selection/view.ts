import type { Presenter } from "../../report/view.js";
import type { SelectionEstimate } from "./compute.js";
import type { CoreResults } from "../../engine/core-results.js";
import type { SelectionEntry } from "./compute.js";
import type { Table } from "../../report/document.js";
import type { Panel } from "../../report/figures/plot.js";
import { cell, fixed, interval, rate } from "../../report/number-text.js";
import { runRows, estimated, reasonNotes, type Row } from "../../report/row-labels.js";
import { ATTEMPTS_AXIS } from "../shared/attempts-axis.view.js";
import { inPercent, sizes } from "../../report/panel-parts.js";
import type { View } from "../../report/view.js";

type Rows = readonly Row<SelectionEstimate>[];
const hundredths = (value: number): string => fixed(value, 2);

export function selectionView(entry: SelectionEntry, results: CoreResults): View {
  const all = runRows(entry.runs, results);
  const rows = estimated(all);
  if (rows.length === 0)
    return {
      answer: `The data can't answer this. ${all[0]!.result.reason}`,
      tables: [],
      panels: [],
    };
  const findings = rows.slice(0, 5).map(({ label, result: { best, byNoise } }) => {
    const { median, band } = byNoise[0]!;
    const side = best > band[1] + 1e-9 ? "above" : best < band[0] - 1e-9 ? "below" : "inside";
    return `${label}: the real best, ${rate(best)}, lies ${side} the band of ${hundredths(band[0])} to ${hundredths(band[1])} (median ${hundredths(median)}).`;
  });
  return {
    answer:
      `Edits with no mean gain were simulated under the same selection. ${findings.join(" ")} ${rows.length > 5 ? "The table has the other runs. " : ""}` +
      "A best inside its band could come from selection alone, which doesn't show that the mean gain is 0.",
    tables: tablesOf(rows, reasonNotes(all, [])),
    panels: panelsOf(rows),
  };
}

function tablesOf(rows: Rows, notes: string[]): Table[] {
  return [
    {
      type: "table",
      id: "selection",
      title: "Selection alone, by the noise assumed",
      labelColumns: 2,
      headers: ["Run", "Noise", "SD, points", "Real best", "Simulated median", "5-95% band"],
      rows: rows.flatMap(({ label, result }) =>
        result.byNoise.map(({ source, noisePoints, median, band }) => [
          label,
          source,
          cell(noisePoints, (sd) => fixed(sd, 1)),
          cell(result.best, rate),
          cell(median, rate),
          interval(band, rate),
        ]),
      ),
      notes: [
        "The final best score of simulated runs with no mean gain. Each run's first row is the one used.",
        ...notes,
      ],
    },
    {
      type: "table",
      id: "selection-parameters",
      title: "Parameters of the simulation",
      labelColumns: 2,
      headers: [
        "Run",
        "Parent rule",
        "Simulations",
        "Attempts",
        "Per step",
        "Tasks",
        "Working rate",
        "Start",
        "SD of change",
        "Noise",
        "Sigma",
        "Tau",
      ],
      rows: rows.map(({ label, result: { parameters: p, sigmaPoints, tauPoints } }) => [
        label,
        p.parentRule,
        ...[p.simulations, p.attempts, p.attemptsPerStep, p.tasks].map((value) => cell(value)),
        cell(p.workingRate, rate),
        cell(p.start, rate),
        ...[p.sdPoints, p.noisePoints, sigmaPoints, tauPoints].map((value) =>
          cell(value, hundredths),
        ),
      ]),
      notes: [
        "The last four are in points. Sigma is the SD of one evaluation's noise, and tau that of a child's true gain.",
      ],
    },
  ];
}

function panelsOf(rows: Rows): Panel[] {
  const simulations = sizes(rows.map(({ result }) => result.parameters.simulations));
  return [
    {
      name: "climb",
      figure: "figure-4",
      title: "Best score",
      caption: `The best score so far, against the median and the 5-95% band of simulated runs whose edits have no mean gain (${simulations}).`,
      plots: rows.map(
        ({
          label,
          result: {
            real,
            simulated,
            parameters: { start },
          },
        }) => {
          const steps = [
            { attempts: 0, median: start, band: [start, start] as const },
            ...simulated,
          ];
          return {
            kind: "lines",
            heading: label,
            x: ATTEMPTS_AXIS,
            y: { title: "Best score (%)" },
            bandName: "5-95% band",
            lines: [
              {
                series: "Logged",
                step: true,
                points: real.map(({ attempts, best }) => [attempts, 100 * best]),
              },
              {
                series: "Simulated median",
                step: true,
                points: steps.map(({ attempts, median }) => [attempts, 100 * median]),
                band: steps.map(({ band }) => inPercent(band)!),
              },
            ],
          };
        },
      ),
    },
    {
      name: "sweep",
      figure: "figure-4",
      title: "Gains that fit the logged best",
      caption: `The share of simulated runs (${simulations} a point) that end no higher than the logged one, by the mean gain assumed for a working child.`,
      plots: [
        {
          kind: "lines",
          x: { title: "Assumed mean gain (points)" },
          y: { title: "No higher than logged (%)", domain: [0, 100] },
          lines: rows.map(({ label, result }) => ({
            series: label,
            dots: "all",
            points: result.sweep
              .toSorted((a, b) => a.gain - b.gain)
              .map(({ gain, atMost }) => [gain, 100 * atMost]),
          })),
        },
      ],
    },
  ];
}

export const selectionPresenter: Presenter<SelectionEntry> = {
  title: "Selection alone",
  view: selectionView,
  methods:
    "In the simulation of selection alone, a working child's true score is its parent's plus a " +
    "normal gain, and its observed score adds normal noise and is rounded to whole tasks. " +
    "Parents are chosen by observed scores. This model is the tool's own.",
};
