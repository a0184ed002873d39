import type { Contrast } from "../shared/contrast.js";
import { groupBy } from "../../model/collections.js";
import { count, describeLevels, sliceLabel } from "../../model/text.js";
import type { HypothesisResult } from "./compute.js";
import type { PairedEntry } from "../paired/compute.js";
import type { Line } from "../../report/figures/plot.js";
import { partsOf } from "../../report/row-labels.js";
import { sizes } from "../../report/view-tables.js";

import type { Cell } from "../../report/document.js";
import {
  capital,
  cell,
  fixed,
  interval,
  points,
  pStatement,
  pValue,
} from "../../report/number-text.js";
import { reasonNotes } from "../../report/row-labels.js";
import { labelOf, measureName, rowLabel, sliceColumns, type View } from "../../report/view.js";

const HEADERS = ["Units", "Dropped", "Clusters", "Estimate", "95% interval", "p", "MC error"];
const METHOD =
  "Estimates are in points. Intervals resample whole clusters, and p flips their signs.";
const SIDES = { greater: "above 0", less: "below 0", "two-sided": "other than 0" };

function cellsOf(result: Contrast): Cell[] {
  return [
    ...[result.units, result.dropped, result.clusters].map((value) => cell(value)),
    cell(result.estimate, points),
    interval(result.interval, points),
    cell(result.p, pValue),
    cell(result.monteCarloError, (error) => (result.enumerated ? "exact" : fixed(error, 4))),
  ];
}

function finding(label: string, result: Contrast, side: PairedEntry["alternative"]): string {
  const start = label ? `${label}: ` : "";
  if (result.reason !== undefined) return `${start}no answer. ${result.reason}`;
  const { estimate, units, p, pAdjusted, significant } = result;
  const size = `${points(estimate)} points ${interval(result.interval, points) ?? "(no interval)"} over ${count(units, "unit")}`;
  if (side === "none") return `${start}${size}.`;
  const test = pAdjusted === undefined ? pStatement(p!) : pStatement(pAdjusted, "Holm p");
  return `${start}${size}, ${significant ? "evidence" : "no evidence"} of a value ${SIDES[side]} (${test}).`;
}

const LIMIT =
  "Each test assumes that, with no effect, a difference is as likely to fall one way as the other. A large p does not show that there is no effect, and conclusions hold for these parents and tasks.";

/** A sentence for each hypothesis, with its id. */
export function hypothesisAnswers(
  results: readonly HypothesisResult[],
): { id: string; text: string }[] {
  return [...groupBy(results, ({ id }) => id)].map(([id, own]) => {
    const findings = own.map((result) => finding(sliceLabel(result), result, result.alternative));
    return {
      id,
      text: `${capital(measureName(own[0]!))}${own[0]!.alternative === "none" ? ", estimate only" : ""}. ${findings.join(" ")}`,
    };
  });
}

export function hypothesesView(results: readonly HypothesisResult[]): View {
  const columns = sliceColumns(results);
  const rows = results.map((result) => ({
    label: rowLabel(result.id, sliceLabel(result)),
    result,
  }));
  const found = results.filter((result) => result.reason === undefined);
  const stated = [...groupBy(results, ({ id }) => id).values()].map(([first]) => first!);
  return {
    answer: LIMIT,
    tables: [
      {
        type: "table",
        id: "table-6-hypotheses",
        title: "Table 6. Hypotheses",
        headers: ["Hypothesis", "Status", ...columns.headers, ...HEADERS, "Holm p"],
        labelColumns: 2 + columns.headers.length,
        rows: results.map((r) => [
          r.id,
          r.status,
          ...columns.of(r),
          ...cellsOf(r),
          cell(r.pAdjusted, pValue),
        ]),
        notes: [
          METHOD,
          "Holm's correction is within each family and group.",
          ...reasonNotes(rows, ["interval"]),
        ],
      },
      {
        type: "table",
        id: "hypotheses-stated",
        title: "The hypotheses as stated",
        headers: ["Hypothesis", "Measure", "Contrast", "Among", "Side", "Family"],
        labelColumns: 6,
        rows: stated.map((h) => [
          h.id,
          measureName(h),
          h.contrast
            .map(
              ({ weight, where }) =>
                `${weight < 0 ? "minus" : "plus"} ${Math.abs(weight) === 1 ? "" : `${Math.abs(weight)} × `}(${describeLevels(where)})`,
            )
            .join(" ")
            .replace(/^plus /, ""),
          h.where && describeLevels(h.where),
          h.alternative,
          h.family?.join(", "),
        ]),
        notes: [],
      },
    ],
    panels: [
      found.length === 0
        ? undefined
        : {
            name: "estimates",
            figure: "hypotheses",
            title: "The hypotheses' estimates",
            caption: `Each contrast with its unadjusted 95% bootstrap interval over clusters (${sizes(found.map(({ clusters }) => clusters))}).`,
            plots: [
              {
                kind: "rows",
                axis: { title: "Contrast (points)" },
                marks: found.map((own) => ({
                  label: [own.id, ...(sliceLabel(own) ? partsOf(own) : [])],
                  estimate: own.estimate,
                  interval: own.interval,
                })),
              },
            ],
          },
    ],
  };
}

export function pairedView(entry: PairedEntry): View {
  const { groups, levels, factor, alternative } = entry;
  const columns = sliceColumns(groups);
  const name = measureName(entry);
  const paired = groups.filter(({ pairs }) => pairs.length > 0);
  const findings = groups.map((own) =>
    finding(groups.length > 1 ? sliceLabel(own) : "", own.result, alternative),
  );
  const rows = groups.map((own) => ({ label: labelOf(own), result: own.result }));
  return {
    answer: `${capital(name)}, with ${factor} ${levels[1]} minus ${levels[0]}. ${findings.join(" ")} ${LIMIT}`,
    tables: [
      {
        type: "table",
        id: "paired",
        title: `Paired children: ${name}`,
        headers: [...columns.headers, ...levels.map((level) => `Mean, ${level}`), ...HEADERS],
        labelColumns: columns.headers.length,
        rows: groups.map((own) => [
          ...columns.of(own),
          ...[0, 1].map((t) => cell(own.result.termMeans?.[t], (value) => fixed(value, 1))),
          ...cellsOf(own.result),
        ]),
        notes: [METHOD, ...reasonNotes(rows, ["interval"])],
      },
    ],
    panels: [
      paired.length === 0
        ? undefined
        : {
            name: "pairs",
            figure: "figure-6",
            title: "Paired children",
            caption: `${capital(name)} under each ${factor}: a line a pair (${sizes(paired.map(({ pairs }) => pairs.length))}), darker where lines coincide, and their mean.`,
            plots: paired.map(({ pairs, result, ...slice }) => ({
              kind: "lines",
              heading: paired.length > 1 ? sliceLabel(slice) : undefined,
              height: 130,
              x: { title: factor, categories: levels },
              y: { title: `${capital(name)} (${entry.measure === "net-change" ? "points" : "%"})` },
              lines: [
                ...pairs.map(({ values, unit }) => ({
                  ...lineOf("Pair", values),
                  faint: true,
                  tip: describeLevels(unit),
                })),
                lineOf("Mean", result.termMeans!),
              ],
            })),
          },
    ],
  };
}

function lineOf(series: string, values: readonly number[]): Line {
  return { series, dots: "all", points: values.map((value, level) => [level, value]) };
}
