import { expect, test } from "vitest";
import { streamsView } from "../../../src/analysis/streams/view.js";
import type { Table } from "../../../src/report/document.js";
import { streamsOf, totals } from "../../support/streams.js";

// t is 3.67, with a standard error of 0.816. Welch's test has 4 degrees of freedom, and the cautious one 2.
const RUNS = totals({
  "a,default": [52, 53, 54],
  "none,default": [49, 50, 51],
  "a,mixed": [55, 56, 57],
});

const analyze = () => streamsOf(RUNS, { baseline: "none" });

function firstRow(tables: Table[], id: string) {
  const { headers, rows } = tables.find((table) => table.id === id)!;
  return Object.fromEntries(headers.map((header, column) => [header, rows[0][column]]));
}

test.each([
  ["against-baseline", "baseline-verdicts"],
  ["order-effects", "order-verdicts"],
])("%s holds Welch's test, and %s the cautious one", async (usual, judged) => {
  const result = await analyze();
  const { tables } = streamsView(result, result.results);
  expect(firstRow(tables, usual)).toMatchObject({
    p: { text: "0.021" },
    "95% interval": "[+0.7, +5.3]",
  });
  expect(firstRow(tables, judged)).toMatchObject({
    "Cautious p": { text: "0.067" },
    "95% interval": "[-0.5, +6.5]",
    Verdict: "No evidence",
  });
});

test("against-baseline has the columns that programs read", async () => {
  const result = await analyze();
  const { tables } = streamsView(result, result.results);
  expect(Object.keys(firstRow(tables, "against-baseline")).join()).toBe(
    "Group,System,Order,Runs,Difference,95% interval,p,Student's p,Least p,With tasks",
  );
});

test("the terminal shows the verdicts, or the usual tests of results stored without any", async () => {
  const result = await analyze();
  const shownIds = () => {
    const { tables, headlines } = streamsView(result, result.results);
    return tables.slice(0, headlines).map(({ id }) => id);
  };
  expect(shownIds()).toEqual(["runs-by-cell", "baseline-verdicts", "order-verdicts"]);
  for (const difference of [...result.comparisons, ...result.orderEffects])
    delete difference.verdict;
  expect(shownIds()).toEqual(["runs-by-cell", "against-baseline", "order-effects"]);
});
