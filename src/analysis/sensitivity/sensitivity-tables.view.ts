import { listOf } from "../../model/text.js";
import type { Cell, Table } from "../../report/document.js";
import { cell, fixed, interval, points, pValue, scoreChange } from "../../report/number-text.js";
import { reasonNotes } from "../../report/row-labels.js";
import type { Sensitivity } from "./compute.js";
import { WITHOUT_PARENT, type Specification } from "./specification.js";
import {
  changesPool,
  estimatesOf,
  isGraded,
  POOL_CAVEAT,
  specificationName,
} from "./specifications.view.js";

type TriedChoice = Sensitivity["choices"][number];

/** With more runs than this, their eligible revisions are not listed one by one. */
const MOST_RUNS = 4;

const ESTIMATE_HEADERS = ["M", "Repaired", "Expected", "Difference", "95% interval", "p"];

export function sensitivityTables({ choices, specifications }: Sensitivity): Table[] {
  const withoutAParent = specifications.filter(dropsParent);
  const others = specifications.filter((specification) => !dropsParent(specification));
  return [
    choicesTable(choices),
    scoresTable("sensitivity-scores", "Directedness in scores, under each specification", others),
    specificationsTable("sensitivity", "Directedness under each specification", others),
    specificationsTable("sensitivity-parents", "Directedness without each parent", withoutAParent),
    scoresTable(
      "sensitivity-scores-parents",
      "Directedness in scores, without each parent",
      withoutAParent,
    ),
  ];
}

/** It has no rows unless scores are graded. */
function scoresTable(id: string, title: string, specifications: readonly Specification[]): Table {
  const estimates = isGraded(specifications) ? estimatesOf(specifications) : [];
  return {
    type: "table",
    id,
    title,
    headers: ["Specification", "M", "Difference", "95% interval", "p"],
    labelColumns: 1,
    rows: estimates.map((specification) => [
      specificationName(specification),
      cell(specification.eligible),
      cell(specification.estimate, scoreChange),
      interval(specification.interval, scoreChange),
      cell(specification.p, pValue),
    ]),
    notes: [
      "M: revisions that could be tested. Difference: the targets' improvement in score minus the other failures', " +
        "where positive is better.",
    ],
  };
}

function dropsParent({ departures }: Specification): boolean {
  return departures[0]?.choice === WITHOUT_PARENT;
}

function choicesTable(choices: readonly TriedChoice[]): Table {
  const note =
    "The first five are crossed with each other. A run or a parent is left out of the analysis " +
    "as given.";
  const mayChangePool = choices.some((tried) => changesPool(tried) && tried.levels.length > 0);
  return {
    type: "table",
    id: "sensitivity-choices",
    title: "Choices tried",
    headers: ["Choice", "Alternatives"],
    labelColumns: 2,
    rows: choices.map((tried) => [tried.choice, alternativesText(tried)]),
    notes: [mayChangePool ? `${note} ${POOL_CAVEAT}` : note],
  };
}

function alternativesText({ choice, levels, unavailable }: TriedChoice): string {
  if (unavailable) return `unavailable. ${unavailable}`;
  if (choice === WITHOUT_PARENT) {
    return `each of the ${levels.length} with the most revisions that can be tested`;
  }
  return listOf(levels, 4);
}

function specificationsTable(
  id: string,
  title: string,
  specifications: readonly Specification[],
): Table {
  const runs = (specifications[0]?.runs ?? []).map(({ run }) => run);
  const listsRuns = runs.length > 1 && runs.length <= MOST_RUNS;
  const runOrder = listsRuns ? `, by run in the order ${runs.join(", ")}` : "";
  const firstHeaders = listsRuns ? ["Specification", "M by run"] : ["Specification"];
  const labelled = specifications.map((specification) => ({
    label: specificationName(specification),
    result: specification.pooled,
  }));
  return {
    type: "table",
    id,
    title,
    headers: [...firstHeaders, ...ESTIMATE_HEADERS],
    labelColumns: 1,
    rows: specifications.map((specification) => specificationRow(specification, listsRuns)),
    notes: [
      `M: revisions that could be tested${runOrder}. Difference: the targets' repair rate minus the other failures', at the estimated odds ratio, in points.`,
      ...reasonNotes(labelled, []),
    ],
    released: { headers: { Difference: "Excess" } },
  };
}

function specificationRow(specification: Specification, listsRuns: boolean): Cell[] {
  const { runs, pooled } = specification;
  const firstCells = [specificationName(specification)];
  if (listsRuns) firstCells.push(runs.map(({ eligible }) => eligible).join(", "));
  return [
    ...firstCells,
    cell(pooled.eligible),
    cell(pooled.repaired),
    cell(pooled.expected, (value) => fixed(value, 1)),
    cell(pooled.points, points),
    interval(pooled.interval, points),
    cell(pooled.p, pValue),
  ];
}
