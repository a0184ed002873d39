import type { Results } from "../../analysis/results.js";
import type { Table } from "../document.js";
import { fixed, interval, points, pStatement } from "../number-text.js";

/** What each quantity measures and doesn't establish, with what all the data together shows of it. */
export function quantitiesTable({
  pooled: { directedness: d, spread: s, netChange: n },
}: Results): Table[] {
  const described = (result: {
    interpretation?: string;
    screening?: { exact: boolean };
  }): string =>
    result.interpretation === "descriptive"
      ? ", descriptive"
      : result.screening?.exact === false
        ? ", approximate"
        : "";
  const found = [
    d.reason ??
      `${d.repaired} of ${d.targets} repaired, ${fixed(d.expected, 1)} expected; ${pStatement(d.p)}${described(d)}`,
    s.reason ??
      `${points(100 * s.difference)} points, ${points(100 * s.nullMean)} expected; ${pStatement(s.p)}${described(s)}`,
    n.reason ??
      (n.bySplit ?? [{ ...n, split: "" }])
        .map((own) =>
          `${own.split && `${own.split}: `}${points(own.meanPoints)} points ${interval(own.interval, points) ?? ""}`.trim(),
        )
        .join("; "),
  ];
  if ([d, s, n].every(({ reason }) => reason !== undefined)) return [];
  return [
    {
      type: "table",
      id: "table-1-quantities",
      title: "Table 1. The three quantities",
      labelColumns: 4,
      notes: [],
      headers: ["Quantity", "Measures", "Does not establish", "In this data"],
      rows: [
        [
          "Directedness",
          "Whether the failure shown is repaired more often than the parent's others",
          "That the editor found its cause",
          found[0],
        ],
        [
          "Spread",
          "Whether repair reaches the rest of that failure's category",
          "Generalization to other tasks",
          found[1],
        ],
        [
          "Net change",
          "Tasks repaired minus tasks broken, in one child",
          "A population's long-run gain under selection",
          found[2],
        ],
      ],
    },
  ];
}
