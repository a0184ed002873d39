import type { Presenter } from "../../report/view.js";
import type { Sensitivity, Specification, SpecificationEstimate } from "./compute.js";
import { count, listOf } from "../../model/text.js";
import type { SensitivityEntry } from "./compute.js";
import type { Table } from "../../report/document.js";
import type { Line, Panel } from "../../report/figures/plot.js";
import { cell, fixed, interval, points, pValue } from "../../report/number-text.js";
import { reasonNotes } from "../../report/row-labels.js";
import { sizes } from "../../report/panel-parts.js";
import type { View } from "../../report/view.js";

type Estimated = Specification & { pooled: SpecificationEstimate };
const WITHOUT_PARENT = "without the parent";
/** More runs than this get no column each. */
const MOST_RUNS = 4;

const SERIES = ["Not significant", "Significant", "As given"];
const POOL_CAVEAT =
  "Another rule can change the pool, and only the pool that targets were really drawn from gives a valid test.";

const changesPool = ({ choice }: { choice: string }): boolean =>
  choice !== "children" && !choice.startsWith("without");
const nameOf = ({ departures }: Specification): string =>
  departures.map(({ choice, level }) => `${choice}: ${level}`).join("; ") || "as given";
const dropsParent = ({ departures }: Specification): boolean =>
  departures[0]?.choice === WITHOUT_PARENT;

export function sensitivityView({ result }: SensitivityEntry): View {
  if (result.reason !== undefined)
    return { answer: `The data can't answer this. ${result.reason}`, tables: [], panels: [] };
  const { specifications, choices } = result;
  const found = specifications.filter((own): own is Estimated => own.pooled.reason === undefined);
  return {
    answer: answerOf(result, found),
    headlines: 2,
    tables: [
      {
        type: "table",
        id: "sensitivity-choices",
        title: "Choices tried",
        headers: ["Choice", "Alternatives"],
        labelColumns: 2,
        rows: choices.map(({ choice, levels, unavailable }) => [
          choice,
          unavailable
            ? `unavailable. ${unavailable}`
            : choice === WITHOUT_PARENT
              ? `each of the ${levels.length} with the most eligible revisions`
              : listOf(levels, 4),
        ]),
        notes: [
          "The first five are crossed with each other. A run or a parent is left out of the analysis as given." +
            (choices.some((own) => changesPool(own) && own.levels.length > 0)
              ? ` ${POOL_CAVEAT}`
              : ""),
        ],
      },
      tableOf(
        "sensitivity",
        "Directedness under each specification",
        specifications.filter((own) => !dropsParent(own)),
      ),
      tableOf(
        "sensitivity-parents",
        "Directedness without each parent",
        specifications.filter(dropsParent),
      ),
    ],
    panels: [found.length > 0 ? curvePanel(result, found) : undefined],
  };
}

function answerOf(
  { specifications, interpretation, screened }: Sensitivity,
  found: Estimated[],
): string {
  if (found.length === 0) return `The data can't answer this. ${specifications[0]!.pooled.reason}`;
  const range = (key: "p" | "points", print: (value: number) => string): string => {
    const values = found.map(({ pooled }) => pooled[key]);
    const low = print(Math.min(...values));
    const high = print(Math.max(...values));
    return low === high ? `is ${low}` : `ranges from ${low} to ${high}`;
  };
  const without = specifications.length - found.length;
  const sentences = [
    `Over ${count(found.length, "specification")}, target repair minus what chance would give ${range("points", points)} points, and p ${range("p", pValue)}.`,
    without > 0 && `${without} more ${without === 1 ? "gives" : "give"} no result.`,
    interpretation === "descriptive"
      ? "Targets were not drawn at random, so none is a test."
      : verdictOf(specifications[0]!, found),
    interpretation !== "descriptive" &&
      screened &&
      "Each allows for screening, and may be only approximate.",
    found.length > 1 && "They share their data, so they are not independent confirmations.",
  ];
  return sentences.filter(Boolean).join(" ");
}

function verdictOf(given: Specification, found: Estimated[]): string {
  if (given.pooled.reason !== undefined)
    return "The analysis as given has no result to compare with.";
  const lead = `The analysis as given is ${given.pooled.significant ? "" : "not "}significant`;
  if (found.length === 1) return `${lead}, and there is no other to compare it with.`;
  const others = found.filter(({ pooled }) => pooled.significant !== given.pooled.significant);
  if (others.length === 0) return `${lead}, and every other agrees.`;
  const names = listOf(
    others.map((own) => `[${nameOf(own)}]`),
    3,
  );
  const caveat = others.some(({ departures }) => departures.some(changesPool))
    ? ` ${POOL_CAVEAT}`
    : "";
  return `${lead}, and ${others.length} of the others ${others.length === 1 ? "disagrees" : "disagree"} (${names}).${caveat}`;
}

function tableOf(id: string, title: string, specifications: Specification[]): Table {
  const runs = specifications[0]?.runs ?? [];
  const byRun = runs.length > 1 && runs.length <= MOST_RUNS;
  return {
    type: "table",
    id,
    title,
    labelColumns: 1,
    headers: [
      "Specification",
      ...(byRun ? ["M by run"] : []),
      "M",
      "Repaired",
      "Expected",
      "Excess",
      "95% interval",
      "p",
    ],
    rows: specifications.map((own) => [
      nameOf(own),
      ...(byRun ? [own.runs.map(({ eligible }) => eligible).join(", ")] : []),
      cell(own.pooled.eligible),
      cell(own.pooled.repaired),
      cell(own.pooled.expected, (value) => fixed(value, 1)),
      cell(own.pooled.points, points),
      interval(own.pooled.interval, points),
      cell(own.pooled.p, pValue),
    ]),
    notes: [
      `M: eligible revisions${byRun ? `, by run in the order ${runs.map(({ run }) => run).join(", ")}` : ""}. Excess: repaired minus expected, in points of the targets.`,
      ...reasonNotes(
        specifications.map((own) => ({ label: nameOf(own), result: own.pooled })),
        [],
      ),
    ],
  };
}

function curvePanel({ choices }: Sensitivity, found: Estimated[]): Panel {
  const sorted = found.toSorted((a, b) => a.pooled.points - b.pooled.points);
  const rowOf = ({ choice, level }: Specification["departures"][number]): string =>
    choice.startsWith("without") ? choice.replace(" the ", " a ") : `${choice}: ${level}`;
  const rows = [
    ...new Set(
      choices.flatMap(({ choice, levels }) => levels.map((level) => rowOf({ choice, level }))),
    ),
  ];
  const seriesOf = ({ departures, pooled }: Estimated): string =>
    departures.length === 0 ? "As given" : pooled.significant ? "Significant" : "Not significant";
  const shared = {
    ...({
      kind: "lines",
      wide: true,
      alignWith: rows,
    } as const),
    x: {
      title: "Specifications, in order of their estimate (rank)",
      whole: true,
      domain: [0.5, sorted.length + 0.5] as const,
    },
  };
  // These fix each series' colour and give both plots one legend, of marks without lines.
  const keys = SERIES.map((series): Line => ({ series, points: [], dots: "only" }));
  const estimates = sorted.flatMap((own, i): Line[] => [
    { points: own.pooled.interval.map((end) => [i + 1, end]), faint: true },
    {
      series: seriesOf(own),
      points: [[i + 1, own.pooled.points]],
      dots: "only",
      tip: `${nameOf(own)}: ${points(own.pooled.points)} points, p ${pValue(own.pooled.p)}`,
    },
  ]);
  const matrix = sorted.map((own, i): Line => ({
    series: seriesOf(own),
    points: own.departures.map((one) => [i + 1, rows.indexOf(rowOf(one))]),
    dots: "only",
    tip: nameOf(own),
  }));
  return {
    name: "curve",
    figure: "specification-curve",
    title: "Specification curve",
    caption:
      `Targets repaired beyond chance under each of ${count(sorted.length, "specification")} (${sizes(sorted.map(({ pooled }) => pooled.eligible))} revisions), ` +
      "with exact 95% intervals. Below each, marks show how it departs from the analysis as given.",
    plots: [
      {
        ...shared,
        lines: [...keys, ...estimates],
        y: { title: "Excess repair (points)" },
        rule: { y: 0 },
      },
      ...(rows.length > 0
        ? [
            {
              ...shared,
              heading: "the choices",
              lines: [...keys, ...matrix],
              y: { title: "", categories: rows },
            },
          ]
        : []),
    ],
  };
}

export const sensitivityPresenter: Presenter<SensitivityEntry> = {
  title: "Sensitivity",
  view: sensitivityView,
};
