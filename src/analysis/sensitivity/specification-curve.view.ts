// The specification curve: the estimates in order, above a matrix of the choices behind each.
import { count } from "../../model/text.js";
import type { Line, LinesPlot, Panel, Plot } from "../../report/figures/plot.js";
import { pValue } from "../../report/number-text.js";
import { sizes } from "../../report/panel-parts.js";
import type { Sensitivity } from "./compute.js";
import {
  leavesOut,
  scaleOf,
  specificationName,
  type EstimatedSpecification,
  type Estimates,
  type Scale,
} from "./specifications.view.js";

const NOT_SIGNIFICANT = "Not significant";
const SIGNIFICANT = "Significant";
const AS_GIVEN = "As given";

export function curvePanel(result: Sensitivity, estimates: Estimates): Panel | undefined {
  const { choices, specifications, interpretation } = result;
  const scale = scaleOf(specifications);
  if (estimates.length === 0) return undefined;
  const ranked = estimates.toSorted((a, b) => a.estimate - b.estimate);
  const rowNames = choices.flatMap(({ choice, levels }) =>
    levels.map((level) => matrixRowOf(choice, level)),
  );
  const matrixRows = [...new Set(rowNames)];
  const plots = [estimatesPlot(ranked, matrixRows, scale)];
  if (matrixRows.length > 0) plots.push(matrixPlot(ranked, matrixRows));
  const revisions = sizes(ranked.map(({ eligible }) => eligible));
  const caveat = interpretation === "test" ? "" : " All are descriptions, and none is a test.";
  return {
    name: "curve",
    figure: "specification-curve",
    title: "Specification curve",
    formerNames: { "The choices": "the choices" },
    caption:
      `The targets' ${scale.measure} minus the other failures', under each of ` +
      `${count(ranked.length, "specification")} (${revisions} revisions), with 95% intervals. ` +
      `Below each, marks show how it departs from the analysis as given.${caveat}`,
    plots,
  };
}

function estimatesPlot(ranked: Estimates, matrixRows: string[], { unit, print }: Scale): Plot {
  const lines = ranked.flatMap((specification, index): Line[] => {
    const { estimate, interval = [estimate, estimate], p } = specification;
    const rank = index + 1;
    const tip = `${specificationName(specification)}: ${print(estimate)} ${unit}, p ${pValue(p)}`;
    return [
      { points: interval.map((end) => [rank, end]), faint: true },
      { series: seriesOf(specification), points: [[rank, estimate]], dots: "only", tip },
    ];
  });
  return {
    ...frameOf(ranked, matrixRows),
    lines: [...legendLines(), ...lines],
    y: { title: `Target minus others (${unit})` },
    rule: { y: 0 },
  };
}

function matrixPlot(ranked: Estimates, matrixRows: string[]): Plot {
  const lines = ranked.map((specification, index): Line => ({
    series: seriesOf(specification),
    points: specification.departures.map(({ choice, level }) => [
      index + 1,
      matrixRows.indexOf(matrixRowOf(choice, level)),
    ]),
    dots: "only",
    tip: specificationName(specification),
  }));
  return {
    ...frameOf(ranked, matrixRows),
    heading: "The choices",
    lines: [...legendLines(), ...lines],
    y: { title: "", categories: matrixRows },
  };
}

/** What both plots share, so that each estimate stands right above its choices. */
function frameOf(ranked: Estimates, matrixRows: string[]): Omit<LinesPlot, "lines" | "y"> {
  return {
    kind: "lines",
    wide: true,
    alignWith: matrixRows,
    x: {
      title: "Specifications, in order of their estimate (rank)",
      whole: true,
      domain: [0.5, ranked.length + 0.5],
    },
  };
}

/** These empty lines fix each series' colour, and give both plots one legend of plain marks. */
function legendLines(): Line[] {
  const names = [NOT_SIGNIFICANT, SIGNIFICANT, AS_GIVEN];
  return names.map((series) => ({ series, points: [], dots: "only" }));
}

function seriesOf({ departures, significant }: EstimatedSpecification): string {
  if (departures.length === 0) return AS_GIVEN;
  return significant ? SIGNIFICANT : NOT_SIGNIFICANT;
}

/** All the runs that are left out in turn share one row, and so do all the parents. */
function matrixRowOf(choice: string, level: string): string {
  return leavesOut(choice) ? choice.replace(" the ", " a ") : `${choice}: ${level}`;
}
