// Vega and resvg both have global state, which our calls share with each other and with the caller.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { initWasm } from "@resvg/resvg-wasm";
import * as vega from "vega";
import type { TopLevelSpec } from "vega-lite";
import { afterEach, expect, test } from "vitest";
import { writeReport, type Results } from "../../src/index.js";
import { readFontFile } from "../../src/node/fonts.js";
import { packageFilePath } from "../../src/node/package-files.js";
import { FONT_FAMILY } from "../../src/report/figures/look.js";
import { toSvg } from "../../src/report/figures/svg.js";
import { Typeface } from "../../src/report/figures/typeface.js";
import { freshPath } from "../support/files.js";
import { planOn, STUDY } from "../support/tables.js";

type MeasureWidth = (item: object, text: string) => number;

const { textMetrics } = vega as unknown as { textMetrics: { width: MeasureWidth } };
const vegasMeasure = textMetrics.width;
afterEach(() => {
  textMetrics.width = vegasMeasure;
});

const typeface = new Typeface(readFontFile);
const CHART: TopLevelSpec = {
  data: { values: [{ name: "A long label, which sets the chart's width", count: 1 }] },
  mark: "bar",
  encoding: { y: { field: "name" }, x: { field: "count", type: "quantitative" } },
  config: { font: FONT_FAMILY },
};

const resultsOf = (run: string): Promise<Results> =>
  planOn(
    { ...STUDY, "runs.csv": `run\n${run}\n` },
    { analyses: [{ id: "main", kind: "directedness" }] },
  );

/** Each file of a report with PDF and PNG, as text that keeps every byte. */
async function reportOf(results: Results): Promise<Record<string, string>> {
  const out = freshPath();
  const { files } = await writeReport(results, out, { figureFormats: ["pdf", "png"] });
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(out, path), "latin1")]));
}

test("two reports written at once have the bytes that each has alone", async () => {
  const first = await resultsOf("first");
  const second = await resultsOf("the-second-run-αβ");
  // These go first, so that they also race to load the packages and to start resvg.
  const together = await Promise.all([reportOf(first), reportOf(second)]);
  expect(Object.keys(together[0])).toEqual(
    expect.arrayContaining(["figures/figure-2.pdf", "figures/figure-2.png"]),
  );
  expect(together).toEqual([await reportOf(first), await reportOf(second)]);
  expect(textMetrics.width).toBe(vegasMeasure);

  // The caller can still start resvg, which refuses to be started twice.
  const wasm = readFileSync(packageFilePath("@resvg/resvg-wasm/index_bg.wasm"));
  await expect(initWasm(wasm)).resolves.toBeUndefined();
});

test("drawings made at once ignore the caller's way of measuring text, and leave it in place", async () => {
  const alone = await toSvg(CHART, typeface);
  const callersMeasure: MeasureWidth = () => 1;
  textMetrics.width = callersMeasure;
  expect(await Promise.all([toSvg(CHART, typeface), toSvg(CHART, typeface)])).toEqual([
    alone,
    alone,
  ]);
  expect(textMetrics.width).toBe(callersMeasure);
});

test("the caller's text is measured its way even in the middle of a drawing", async () => {
  const callersMeasure: MeasureWidth = () => 1234;
  textMetrics.width = callersMeasure;
  const drawing = toSvg(CHART, typeface);
  // The drawing starts in the next microtask, and takes several more.
  await Promise.resolve();
  expect(textMetrics.width).not.toBe(callersMeasure);
  expect(textMetrics.width({ font: "serif" }, "text")).toBe(1234);
  await drawing;
});

test("a drawing that fails restores the caller's measure, and doesn't hold up the next", async () => {
  const badChart = { ...CHART, encoding: { shape: { field: "name" } } } as TopLevelSpec;
  const outcomes = await Promise.allSettled([toSvg(badChart, typeface), toSvg(CHART, typeface)]);
  expect(outcomes.map(({ status }) => status)).toEqual(["rejected", "fulfilled"]);
  expect(textMetrics.width).toBe(vegasMeasure);
});
