import type { Presenter } from "../../report/view.js";
import { sliceLabel } from "../../model/text.js";
import type { LoopsEntry } from "./compute.js";
import { capital, cell, interval, points, pValue } from "../../report/number-text.js";
import { reasonNotes } from "../../report/row-labels.js";
import { sizes } from "../../report/panel-parts.js";
import { partsOf, sliceColumns } from "../../report/slice-labels.js";
import type { View } from "../../report/view.js";

export function loopsView({ groups, factor, reference, margin, split }: LoopsEntry): View {
  const columns = sliceColumns(groups);
  const methods = groups.flatMap((slice) =>
    slice.result.methods.map((own) => ({
      slice,
      own,
      named: own.method + (sliceLabel(slice) && ` (${sliceLabel(slice)})`),
      result: slice.result.comparisons.find(({ method }) => method === own.method),
    })),
  );
  const compared = methods.flatMap(({ named, result }) =>
    result ? [{ label: named, result }] : [],
  );
  const verdicts = {
    equivalent: `within ${margin} points of ${reference}'s`,
    different: `different from ${reference}'s`,
    "different-within-margin": `different, but by less than ${margin} points`,
    inconclusive: "shown to be neither different nor similar",
  };
  const findings = [...Object.entries(verdicts), [undefined, "impossible to test"]].flatMap(
    ([verdict, text]) => {
      const labels = compared
        .filter(({ result }) => result.verdict === verdict)
        .map(({ label }) => label);
      return labels.length > 0 ? [`${capital(text!)}: ${labels.join("; ")}.`] : [];
    },
  );
  const gain = `Final gain${split === undefined ? "" : ` on ${split}`}`;
  return {
    answer:
      (findings.length > 0
        ? `${gain}, against ${reference}. ${findings.join(" ")}`
        : `There is no other ${factor} to compare with ${reference}.`) +
      (margin === undefined
        ? " The plan states no margin, so none can be called similar."
        : " No p is adjusted."),
    tables: [
      {
        type: "table",
        id: "loops",
        title: `Loops against ${reference}`,
        headers: [
          ...columns.headers,
          factor,
          "Trajectories",
          "Gain",
          "Difference",
          "95% interval",
          "p",
          "Equivalence p",
        ],
        labelColumns: 1 + columns.headers.length,
        rows: methods.map(({ slice, own, result }) => [
          ...columns.cellsOf(slice),
          own.method,
          cell(own.gains.length),
          cell(own.meanPoints, points),
          cell(result?.estimate, points),
          interval(result?.interval, points),
          cell(result?.p, pValue),
          cell(result?.equivalenceP, pValue),
        ]),
        notes: [
          "Gain: the last kept child minus the starting parent, in points. p: Welch's, two-sided." +
            (margin === undefined
              ? ""
              : ` Equivalence: two one-sided tests against ±${margin} points.`),
          ...reasonNotes(compared, []),
        ],
      },
    ],
    panels: [
      {
        name: "gains",
        figure: "figure-8",
        title: "Final gain of each loop",
        caption: `A point a trajectory (${sizes(methods.map(({ own }) => own.gains.length))}), and below them the mean with its 95% t interval.`,
        plots: [
          {
            kind: "rows",
            axis: { title: `${gain} (points)` },
            marks: methods.map(({ slice, own }) => ({
              label: partsOf(slice),
              series: own.method,
              each: own.gains,
              estimate: own.meanPoints,
              interval: own.interval,
            })),
          },
        ],
      },
    ],
  };
}

export const loopsPresenter: Presenter<LoopsEntry> = {
  title: "Loops",
  view: loopsView,
  compares: () => "cells",
};
